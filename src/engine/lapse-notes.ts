import type { Finding } from '../model/finding.js'
import type { Level, Override } from '../model/policy.js'
import type { Reviewed } from '../model/resource.js'
import type { Requester } from '../model/view.js'
import type { ClusterStore } from '../store/store.js'
import { StoreView } from '../store/store-view.js'
import { covers, effectivePolicyOf, type EffectivePolicy } from './effective-policy.js'
import { describeLapse, lapsingOverrides, type Lapsing } from './lapsing-overrides.js'
import { causeOf } from './one-per-cause.js'

function isLenient(level: Level | undefined): boolean {
  return level === 'warn' || level === 'off'
}

function maySoften({ mode = 'enforce', rules }: Override, rule: string): boolean {
  return mode !== 'enforce' || isLenient(rules.get(rule))
}

/**
 * Names the override whose end made a finding a denial, or soon will. `denialsUnder` reviews the request again: a
 * warning may have other grounds than the override, such as being uncertain or stored already.
 */
export function withLapseNotes(
  findings: readonly Finding[],
  { object, requester }: { readonly object: Reviewed; readonly requester: Requester },
  store: ClusterStore,
  denialsUnder: (policy: EffectivePolicy) => readonly Finding[],
): readonly Finding[] {
  if (findings.length === 0 || store.policy.overrides.length === 0) return findings
  const cluster = new StoreView(store)
  const policyAt = (now: number): EffectivePolicy => effectivePolicyOf(object, { ...requester, now }, cluster)
  const softens = (policy: EffectivePolicy, rule: string): boolean =>
    policy.modeOf(store.catalogue.ruleById.get(rule)) !== 'enforce' || isLenient(policy.levels.get(rule))

  const lapseOf = new Map<Finding, Lapsing>()
  for (const lapse of lapsingOverrides(store.policy, requester.now)) {
    if (covers(lapse.override, object, requester, cluster) === false) continue
    const [before, after] = [policyAt(lapse.expires - 1), policyAt(lapse.expires)]
    const touched = findings.filter(
      ({ rule, severity }) =>
        severity === (lapse.state === 'expired' ? 'deny' : 'warn') &&
        maySoften(lapse.override, rule) &&
        softens(before, rule) &&
        !softens(after, rule),
    )
    const denied = lapse.state === 'expiring' && touched.length > 0 && new Set(denialsUnder(after).map(causeOf))
    for (const finding of touched) if (!denied || denied.has(causeOf(finding))) lapseOf.set(finding, lapse)
  }
  return findings.map(finding => {
    const lapse = lapseOf.get(finding)
    if (!lapse) return finding
    const outlook = lapse.state === 'expiring' ? ' From then on this is denied.' : ''
    return { ...finding, message: `${finding.message} ${describeLapse(lapse)}${outlook}` }
  })
}
