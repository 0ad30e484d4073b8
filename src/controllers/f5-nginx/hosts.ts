import type { BoundIngress } from '../../model/controller.js'
import { DistinctIndex, Index } from '../../model/indexes.js'
import type { Metadata } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { servedApart } from '../../toolkit/installation/installations.js'
import { compareText } from '../../util/text.js'
import { roleOf } from './annotations/table.js'
import { isSwitchedOff } from './installation/switches.js'
import { isInvalid, mayBeInvalid } from './validation/index.js'

export const CONTROLLER_ID = 'f5-nginx'

export function hostKey({ className }: Pick<BoundIngress, 'className'>, host: string): string {
  return `${className} ${host}`
}

function keysOf(bound: BoundIngress, asMinion: boolean): string[] {
  if (bound.controller.id !== CONTROLLER_ID || (roleOf(bound.ingress) === 'minion') !== asMinion) return []
  return [...new Set(bound.ingress.spec.rules.map(({ host }) => hostKey(bound, host)))]
}

export const hostClaimants = new Index<BoundIngress>('F5 masters and ordinary Ingresses by host', {
  ingress: bound => keysOf(bound, false).map(key => [key, bound]),
})

export const hostMinions = new DistinctIndex<BoundIngress>('F5 minions by host', {
  ingress: bound => keysOf(bound, true).map(key => [key, 'minion', bound]),
})

export function isRejected(bound: BoundIngress, cluster: ClusterView): boolean {
  return isInvalid(bound, cluster) || mayBeInvalid(bound, cluster) || isSwitchedOff(bound, cluster)
}

/** Negative if `a` wins; 0 if that cannot be told. */
export function seniority(a: Metadata, b: Metadata): number {
  return a.createdAt - b.createdAt || (a.uid && b.uid ? compareText(b.uid, a.uid) : 0)
}

export function bySeniority(a: BoundIngress, b: BoundIngress): number {
  return seniority(a.ingress, b.ingress) || compareText(a.ingress.key, b.ingress.key)
}

/** The other masters and ordinary Ingresses of a host, rejected ones included, the oldest first. */
export function claimantsOf(bound: BoundIngress, host: string, cluster: ClusterView): BoundIngress[] {
  return cluster
    .lookup(hostClaimants, hostKey(bound, host))
    .filter(other => !servedApart(bound, other, cluster))
    .sort(bySeniority)
}

export function hasMinions(bound: BoundIngress, host: string, cluster: ClusterView): boolean {
  const meets = (minion: BoundIngress): boolean => !servedApart(bound, minion, cluster)
  const [minions] = cluster.distinct(hostMinions, hostKey(bound, host))
  return minions !== undefined && (meets(minions.sample) || minions.all().some(meets))
}
