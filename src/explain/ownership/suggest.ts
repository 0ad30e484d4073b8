import { auditedObjects } from '../../engine/audit.js'
import { effectivePolicyOf } from '../../engine/effective-policy.js'
import { onePerCause } from '../../engine/one-per-cause.js'
import { RuleRunner, type RuleFailure } from '../../engine/run-rules.js'
import type { Finding } from '../../model/finding.js'
import { DEFAULT_POLICY } from '../../model/policy.js'
import type { Reviewed } from '../../model/resource.js'
import { GROUP_MATCH, HOST_MATCH } from '../../rules/guardrails/grant-syntax.js'
import type { ClusterStore } from '../../store/store.js'
import { StoreView } from '../../store/store-view.js'
import { underPrefix } from '../../toolkit/routing/requests.js'
import { concat, distinct, groupBy } from '../../util/collections.js'
import { compareText } from '../../util/text.js'
import { entriesFor, namespacesOf, type Entry } from './entries.js'
import { groupTemplate, hostTemplate, templatesFor, wildcardsFor, withPatterns } from './patterns.js'
import { usesIn, type Use } from './uses.js'

/** What an object does that the suggested policy gives to another namespace. */
export interface Conflict {
  readonly finding: Finding
  /** The objects of other namespaces that have the same host or path. */
  readonly rivals: readonly Reviewed[]
}

export interface Suggestion {
  readonly hosts: readonly Entry[]
  readonly groups: readonly Entry[]
  readonly conflicts: readonly Conflict[]
  readonly failures: readonly RuleFailure[]
}

function domainFirst({ match }: Entry): string {
  return match.replace('{', '*').split('.').reverse().join(' ')
}

/** A name that no entry can spell is left out. So is `*`, which would give every free name to one namespace. */
function byName(uses: readonly Use[], syntax: RegExp): Map<string, Use[]> {
  return groupBy(
    uses.filter(({ name }) => syntax.test(name) && !/\{|^\*$|\.$/.test(name)),
    ({ name }) => name,
  )
}

function rivalsOf({ object, subject }: Finding, hostUses: ReadonlyMap<string, readonly Use[]>): Reviewed[] {
  const uses = concat(distinct(subject.split(' ')), word => hostUses.get(word) ?? [])
  const own = concat(uses, use => (use.object === object ? use.paths : []))
  const others = uses.filter(use => use.object.namespace !== object.namespace)
  const closest = [
    others.filter(({ paths }) => paths.some(path => own.includes(path))),
    others.filter(({ paths }) =>
      paths.some(path => own.some(mine => underPrefix(path, mine) || underPrefix(mine, path))),
    ),
  ].find(found => found.length > 0)
  return distinct((closest ?? others).map(use => use.object))
}

/** The ownership that a cluster has now. The store is left under that policy. */
export function suggestOwnership(store: ClusterStore): Suggestion {
  const cluster = new StoreView(store)
  const uses = usesIn(store)
  const hostUses = byName(
    uses.filter(({ role }) => role !== 'group'),
    HOST_MATCH,
  )
  const plain = concat(hostUses, ([name, own]) => entriesFor(name, own))
  const templated = withPatterns(plain, templatesFor(plain, hostTemplate), cluster)
  const hosts = withPatterns(templated, wildcardsFor(plain, templated), cluster).sort(
    (a, b) => compareText(domainFirst(a), domainFirst(b)) || compareText(a.paths?.[0] ?? '', b.paths?.[0] ?? ''),
  )
  const groupUses = byName(
    uses.filter(({ role, name }) => role === 'group' && !name.includes('*')),
    GROUP_MATCH,
  )
  const joined = [...groupUses].map(([match, own]) => ({ match, namespaces: namespacesOf(own) }))
  const groups = withPatterns(joined, templatesFor(joined, groupTemplate), cluster).sort((a, b) =>
    compareText(a.match, b.match),
  )

  // The rules themselves say what is left over, so the marks are exactly what an audit finds.
  store.setPolicy({ ...DEFAULT_POLICY, hosts, groups })
  const runner = new RuleRunner(store, effectivePolicyOf({ namespace: '', name: '' }, { now: 0 }, cluster))
  const conflicts = concat(auditedObjects(store), object =>
    onePerCause(runner.version(object, { isAudit: true }, ({ guardrail }) => guardrail === 'ownership')),
  )
    .sort((a, b) => compareText(a.object.key, b.object.key) || compareText(a.object.kind, b.object.kind))
    .map(finding => ({ finding, rivals: rivalsOf(finding, hostUses) }))
  return { hosts, groups, conflicts, failures: [...runner.failures.values()] }
}
