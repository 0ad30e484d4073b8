import { gatewayExposure } from '../addons/gateway-api/facts.js'
import { servicesBeforeGateway } from '../addons/gateway-api/gateway-services.js'
import type { Gateway } from '../addons/gateway-api/records.js'
import { isBound, type Subject } from '../model/kind.js'
import type { Fact } from '../model/plugin.js'
import type { Service } from '../model/records.js'
import type { RouteSet } from '../model/route.js'
import type { ClusterView } from '../model/view.js'
import { hopsOf } from '../toolkit/hops/request-path.js'
import { distinct } from '../util/collections.js'
import { factsOf, serviceExposure } from './facts.js'

/** Whether the internet reaches something. Undefined where nothing tells. */
export type Exposure = Fact<boolean> | undefined

/** Clouds make a load balancer public unless they are asked not to, so one without such a mark probably is. */
export function exposureOfService(service: Service, cluster: ClusterView): Exposure {
  if (service.spec.type === 'NodePort') return undefined
  const isUnowned = cluster.serviceOwner(service) === undefined
  return serviceExposure(service, cluster) ?? (isUnowned ? { value: true, certain: false } : undefined)
}

export function widestOf(exposures: readonly Exposure[]): Exposure {
  const open = exposures.filter(found => found?.value)
  if (open.length > 0) return { value: true, certain: open.some(found => found?.certain) }
  if (exposures.length === 0 || exposures.includes(undefined)) return undefined
  return { value: false, certain: exposures.every(found => found?.certain) }
}

/** By the Gateway and the policy, or else by the Service in front of its proxy. */
export function exposureOfGateway(gateway: Gateway, cluster: ClusterView): Exposure {
  const declared = gatewayExposure(gateway, cluster)
  if (declared) return declared
  const { seen, planned, isWhole } = servicesBeforeGateway(gateway, cluster)
  if (!planned) return widestOf(seen.map(service => exposureOfService(service, cluster)))
  const likely = exposureOfService(planned, cluster)
  // Settings that cannot be seen may hold the mark that makes it internal.
  return likely && (isWhole || !likely.value) ? { value: likely.value, certain: false } : undefined
}

/** By the object and the policy, or else by the Services in front of its controller. An Ingress comes bound. */
export function exposureOfRoutes(subject: Subject, set: RouteSet, cluster: ClusterView): Exposure {
  const { internetFacing } = factsOf(subject, set, cluster)
  if (internetFacing || (isBound(subject) && subject.controller.proxy?.isOutsideCluster)) return internetFacing
  const services = distinct(hopsOf(set, cluster).entrances.map(({ service }) => service))
  return widestOf(services.map(service => exposureOfService(service, cluster)))
}
