import type { BoundIngress } from '../model/controller.js'
import type { RouteSet } from '../model/route.js'
import type { ClusterView } from '../model/view.js'
import { linksOf } from '../toolkit/hops/links.js'
import { hopsOf, legsOf } from '../toolkit/hops/request-path.js'

/** What wakes the rules of several folders. */

export function hasTls({ ingress }: BoundIngress): boolean {
  return ingress.spec.tls.length > 0
}

export function hasInstallations(set: RouteSet, cluster: ClusterView): boolean {
  return hopsOf(set, cluster).installations.length > 0
}

export function hasEntrances(set: RouteSet, cluster: ClusterView): boolean {
  return hopsOf(set, cluster).entrances.length > 0
}

/** A backend leads to no TCP port of a Service. */
export function hasUnsoundLink(set: RouteSet, cluster: ClusterView): boolean {
  return linksOf(set, cluster).some(({ service, port }) => !service || port?.protocol !== 'TCP')
}

export function reachesApplication(set: RouteSet, cluster: ClusterView): boolean {
  return legsOf(set, cluster).some(({ application }) => application)
}

/** An application, or another controller. */
export function reachesKnownProgram(set: RouteSet, cluster: ClusterView): boolean {
  return legsOf(set, cluster).some(({ pods }) => pods.some(({ container }) => container?.runs?.length))
}

export function reachesExternalName(set: RouteSet, cluster: ClusterView): boolean {
  return legsOf(set, cluster).some(({ service }) => service.spec.externalName)
}
