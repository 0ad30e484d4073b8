import type { Fault } from '../../model/finding.js'
import type { PodPort } from '../../model/hops.js'
import type { Service, ServicePort } from '../../model/records.js'
import type { RouteSet } from '../../model/route.js'
import type { Rule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { isForMonitoring, podPortsOf } from '../../toolkit/hops/pods.js'
import { legsOf, webEntrancesOf } from '../../toolkit/hops/request-path.js'
import { objectsUsing } from '../../toolkit/neighbours.js'
import { ignoredRules } from '../../toolkit/ownership.js'
import { mapDefined } from '../../util/collections.js'
import { perView } from '../../util/memo.js'

/** From one port of a Service to its pods. */
export interface Hop {
  readonly service: Service
  readonly port: ServicePort
  readonly pods: readonly PodPort[]
}

/** `field` lies in the Service. */
export type Break = Pick<Fault, 'subject' | 'field' | 'message' | 'fix'>
type Judge = (hop: Hop, cluster: ClusterView) => Break | undefined

function hopFrom(service: Service, port: ServicePort, cluster: ClusterView): Hop {
  return { service, port, pods: podPortsOf(service, port, cluster) }
}

const hopsBehind = perView((service: Service, cluster: ClusterView): readonly Hop[] =>
  service.spec.ports.map(port => hopFrom(service, port, cluster)),
)

const hopsOnTheWay = perView((set: RouteSet, cluster: ClusterView): readonly { hop: Hop; field: string }[] => [
  ...legsOf(set, cluster).map(leg => ({ hop: leg, field: leg.backend.field })),
  ...webEntrancesOf(set, cluster).map(({ service, port }) => ({ hop: hopFrom(service, port, cluster), field: 'spec' })),
])

/**
 * The hooks of a rule on that hop. It speaks for the Service, and for each object whose requests pass through it.
 * A waiver on the Service holds for both.
 */
export function onEachHop(id: string, judge: Judge): Pick<Rule, 'service' | 'routes'> {
  const causeOf = ({ key }: Service, { subject }: Break): string => `Service ${key} ${subject}`
  return {
    service: (service, cluster) =>
      mapDefined(hopsBehind(service, cluster), hop => {
        const found = judge(hop, cluster)
        return found && { ...found, sharedCause: causeOf(service, found) }
      }),
    routes: (set, cluster) =>
      mapDefined(hopsOnTheWay(set, cluster), ({ hop, field }) => {
        const found = judge(hop, cluster)
        if (!found || ignoredRules(hop.service).includes(id)) return undefined
        const cause = causeOf(hop.service, found)
        return { subject: cause, sharedCause: cause, field, message: found.message, fix: found.fix }
      }),
  }
}

/** Whether the port is known to take requests. The store does not yet hold the routes under review. */
export function isRouted(hop: Hop, cluster: ClusterView): boolean {
  return 'routes' in hop || objectsUsing(hop.service, cluster).length > 0
}

/** A headless Service often exists for its DNS names alone, and one for monitoring may take many workloads. */
export function isSideChannel(hop: Hop): boolean {
  const { service, port } = hop
  return !('routes' in hop) && (service.spec.clusterIP === 'None' || [port.name, service.name].some(isForMonitoring))
}
