import { compareSeverity, type Finding } from '../model/finding.js'
import { isIngress } from '../model/records.js'
import type { Reviewed } from '../model/resource.js'
import type { ClusterStore } from '../store/store.js'
import { concat } from '../util/collections.js'
import { partiesOf } from './audit.js'
import { builtAsWhole, stopsBalancer, type FrozenBalancer } from './frozen-balancers.js'

/** What a fault does to the cluster as it is, the worst first. The names are in JSON reports. */
export const IMPACTS = ['frozen', 'no-traffic', 'unprotected', 'broken', 'contested', 'policy', 'other'] as const
export type Impact = (typeof IMPACTS)[number]

export interface Weighed extends Finding {
  readonly impact: Impact
  /** How many objects suffer from it. */
  readonly hurts: number
}

function impactOf(finding: Finding, store: ClusterStore): Impact {
  const { object, severity } = finding
  const rule = store.catalogue.ruleById.get(finding.rule)
  if (!rule || severity === 'info') return 'other'
  if (rule.guardrail) return 'policy'
  const freezes = isIngress(object)
    ? stopsBalancer(finding, rule) && builtAsWhole(object, store).length > 0
    : finding.stopsBalancer
  if (freezes) return 'frozen'
  if (rule.impact) return rule.impact
  if (rule.leavesUnserved || (rule.severity === 'deny' && partiesOf(finding)?.certain)) return 'no-traffic'
  if (rule.isConflict || rule.harms === 'others') return 'contested'
  return severity === 'deny' && rule.severity === 'deny' ? 'broken' : 'other'
}

export function weigherFor(store: ClusterStore, frozen: readonly FrozenBalancer[]): (finding: Finding) => Weighed {
  const sizes = new Map<Reviewed, number>(
    concat(frozen, ({ members }) => members.map(member => [member, members.length] as const)),
  )
  return finding => {
    const impact = impactOf(finding, store)
    const stuck = impact === 'frozen' ? sizes.get(finding.object) : undefined
    return { ...finding, impact, hurts: stuck ?? 1 + (finding.alsoAffects?.length ?? 0) }
  }
}

/** Only a frozen load balancer's size outranks a proof. */
export function worstFirst(a: Weighed, b: Weighed): number {
  return (
    IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact) ||
    (a.impact === 'frozen' ? b.hurts - a.hurts : 0) ||
    compareSeverity(b.severity, a.severity) ||
    b.hurts - a.hurts
  )
}
