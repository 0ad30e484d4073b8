import type { Severity } from '../model/finding.js'
import type { Level, Mode, Override } from '../model/policy.js'
import type { Metadata } from '../model/resource.js'
import type { Rule } from '../model/rule.js'
import type { ClusterView, Requester } from '../model/view.js'
import { inScope, matchesAny } from '../toolkit/policy-scope.js'
import { concat } from '../util/collections.js'
import { hasExpired } from './lapsing-overrides.js'

/** What the policy makes of one request. */
export interface EffectivePolicy {
  readonly mode: Mode
  readonly overrides: readonly Override[]
  modeOf(rule: Rule | undefined): Mode
  /** By rule id, where the policy sets one. */
  readonly levels: ReadonlyMap<string, Level | undefined>
}

type Named = Pick<Metadata, 'namespace' | 'name'>

const MODES: readonly Mode[] = ['audit', 'warn', 'enforce']
const LEVELS: readonly (Level | undefined)[] = ['off', 'warn', undefined, 'deny']

function softer<Value>(order: readonly Value[], a: Value, b: Value): Value {
  return order.indexOf(a) <= order.indexOf(b) ? a : b
}

function isFor({ users, groups }: Override, requester: Requester): boolean {
  const byUser = users && requester.user !== undefined && matchesAny(users, requester.user)
  const byGroup = groups && requester.groups?.some(group => matchesAny(groups, group))
  return !(users ?? groups) || Boolean(byUser) || Boolean(byGroup)
}

/** Whether an override is meant for a request, whatever the time. Undefined where that cannot be seen. */
export function covers(
  override: Override,
  object: Named,
  requester: Requester,
  cluster: ClusterView,
): boolean | undefined {
  if (override.names && !matchesAny(override.names, object.name)) return false
  return isFor(override, requester) && inScope(override, object.namespace, cluster)
}

/** The last matching override wins, key by key. One that may or may not match can only soften. */
export function effectivePolicyOf(object: Named, requester: Requester, cluster: ClusterView): EffectivePolicy {
  const { policy } = cluster
  const matches = policy.overrides
    .map(override => ({
      override,
      holds: !hasExpired(override, requester.now) && covers(override, object, requester, cluster),
    }))
    .filter(({ holds }) => holds !== false)
  const resolve = <Value>(
    order: readonly Value[],
    base: Value,
    read: (override: Override) => Value | undefined,
  ): Value =>
    matches.reduce((value, { override, holds }) => {
      const next = read(override) ?? value
      return holds ? next : softer(order, value, next)
    }, base)

  const mode = resolve(MODES, policy.mode, override => override.mode)
  // A lenient sandbox must not be a place from which to take other teams' hosts.
  const ownershipMode = softer(MODES, mode, policy.mode) === mode ? policy.mode : mode
  const overridden = concat(matches, ({ override }) => override.rules.keys()).map(
    id => [id, resolve(LEVELS, policy.rules.get(id), override => override.rules.get(id))] as const,
  )
  return {
    mode,
    overrides: matches.map(({ override }) => override),
    modeOf: rule => (rule?.guardrail === 'ownership' ? ownershipMode : mode),
    levels: overridden.length === 0 ? policy.rules : new Map([...policy.rules, ...overridden]),
  }
}

/** `deny` raises a rule that warns by default. It does not raise what a denying rule has lowered for being uncertain. */
export function atLevel(severity: Severity, rule: Rule, level: Level | undefined): Severity {
  if (level === 'warn' && severity === 'deny') return 'warn'
  return level === 'deny' && rule.severity !== 'deny' && severity === rule.severity ? 'deny' : severity
}
