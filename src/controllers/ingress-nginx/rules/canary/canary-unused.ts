import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { CANARY, nginxIngress, source } from '../../examples.js'
import { CATCH_ALL_FIELD, describeLocation, textKey, upstreamOf, type Location } from '../../locations.js'
import { byAge } from '../../settings.js'
import { memberOf } from '../hosts/names.js'
import { CANARY_KEY } from '../triggers.js'
import { canariesOn, canaryEntriesOf, primaryOf } from './attachment.js'

/** A defaultBackend can stand in for the path `/`, on either side. */
function attachesToFallback({ bound, host, path, exact, field }: Location, cluster: ClusterView): boolean {
  if (path !== '/' || exact) return false
  return memberOf(host, bound, cluster, field === CATCH_ALL_FIELD ? undefined : 'fallback') !== undefined
}

/** Rollout tools copy whole rules of the primary, and change the backend only of the paths that they roll out. */
function changesAnyBackend(canaries: readonly Location[], cluster: ClusterView): boolean {
  return canaries.some(canary => {
    const primary = primaryOf(canary, cluster)
    return primary !== undefined && upstreamOf(primary) !== upstreamOf(canary)
  })
}

function whyUnused(
  canary: Location,
  isInUse: boolean,
  cluster: ClusterView,
): Pick<Fault, 'message' | 'fix' | 'other'> | undefined {
  const about = `The canary for the ${describeLocation(canary)}`
  const primary = primaryOf(canary, cluster)
  if (!primary) {
    if (!cluster.knows('Ingress') || attachesToFallback(canary, cluster)) return undefined
    return {
      message: `${about} gets no traffic: no ordinary Ingress of its class has that host, path and path type.`,
      fix: 'Create the primary Ingress, or copy its host, path and pathType exactly.',
    }
  }
  if (upstreamOf(primary) === upstreamOf(canary)) {
    if (isInUse) return undefined
    return {
      other: primary.bound.ingress,
      message: `${about} has no effect: Ingress ${primary.bound.ingress.key} has the same backend, ${upstreamOf(canary)}.`,
      fix: 'Give the canary a Service of its own.',
    }
  }
  const [oldest] = canariesOn(primary, cluster).sort((a, b) => byAge(a.bound.ingress, b.bound.ingress))
  // A second canary on the very same route is a duplicate route.
  if (!oldest || textKey(oldest) === textKey(canary) || upstreamOf(oldest) === upstreamOf(canary)) return undefined
  const other = oldest.bound.ingress
  if (byAge(canary.bound.ingress, other) < 0) return undefined
  return {
    other,
    message: `${about} gets no traffic. A backend has one canary for all its paths, and that of ${upstreamOf(primary)} is ${other.key}.`,
    fix: `Delete ${other.key} first, or give the primary path a Service of its own.`,
  }
}

export const canaryUnused = defineRule({
  id: 'nginx-canary-unused',
  severity: 'warn',
  harms: 'self',
  summary: "A canary has no primary, has its primary's own backend, or comes second on that backend.",
  why: 'A canary makes no route. It attaches to the backend of an ordinary Ingress with equal host, path and path type.',
  source: source('controller/controller'),
  examples: () => ({
    given: [nginxIngress('shop/site')],
    bad: [nginxIngress('shop/next', CANARY, { path: '/next', service: 'next' })],
    good: [nginxIngress('shop/next', CANARY, { service: 'next' })],
  }),
  wakesOn: { ingress: [CANARY_KEY] },
  *ingress(bound, cluster) {
    const canaries = canaryEntriesOf(bound)
    const isInUse = changesAnyBackend(canaries, cluster)
    for (const canary of canaries) {
      const why = whyUnused(canary, isInUse, cluster)
      if (why) yield { subject: `${canary.host} ${canary.path}`, field: canary.field, ...why }
    }
  },
})
