import type { Service, Workload } from '../../../model/records.js'
import type { Resource } from '../../../model/resource.js'
import type { ClusterView } from '../../../model/view.js'
import { installationsOf } from '../../../toolkit/installation/installations.js'
import { exposingServices, hasLabels } from '../../../toolkit/neighbours.js'
import { concat, distinct } from '../../../util/collections.js'
import { perView } from '../../../util/memo.js'
import { CONTROLLER_ID } from '../installation.js'
import { STOCK_GATEWAY } from '../proxy.js'
import { proxiesByLabel } from './lookups.js'
import type { IstioGateway, Server } from './records.js'

/** Which pods a Gateway configures. */

export type Certainty = 'surely' | 'maybe' | undefined

export const proxiesOf = perView(({ spec: { selector } }: IstioGateway, cluster: ClusterView): readonly Workload[] => {
  const [rarest] = [...selector]
    .map(pair => pair.join('='))
    .sort((a, b) => cluster.size(proxiesByLabel, a) - cluster.size(proxiesByLabel, b))
  return cluster.lookup(proxiesByLabel, rarest ?? '').filter(({ podLabels }) => hasLabels(podLabels, selector))
})

/** Undefined unless all visible pods are in one. */
export function proxyNamespaceOf(gateway: IstioGateway, cluster: ClusterView): string | undefined {
  const [namespace, another] = distinct(proxiesOf(gateway, cluster).map(proxy => proxy.namespace))
  return another ? undefined : namespace
}

/** The public or node Services that lead to a server, by port. A server may name the Service's port or the pods'. */
export function waysTo(
  { port }: Server,
  gateway: IstioGateway,
  cluster: ClusterView,
): { service: Service; port: number }[] {
  return concat(
    concat(proxiesOf(gateway, cluster), proxy => exposingServices(proxy, cluster)),
    service =>
      service.spec.ports
        .filter(found => found.port === port || found.targetPort === port)
        .map(found => ({ service, port: found.port })),
  )
}

export function selectorText({ spec }: IstioGateway): string {
  return [...spec.selector]
    .map(pair => pair.join('='))
    .sort()
    .join()
}

/** Several namespaces with such pods may be several meshes, and istiod can keep each Gateway to its own namespace. */
function surelyReachesAcross(gateway: IstioGateway, cluster: ClusterView): boolean {
  const namespace = proxyNamespaceOf(gateway, cluster)
  const isScoped = installationsOf({ id: CONTROLLER_ID }, cluster).some(
    ({ commandLine: { env } }) =>
      env.has('PILOT_SCOPE_GATEWAY_TO_NAMESPACE') && env.get('PILOT_SCOPE_GATEWAY_TO_NAMESPACE') !== 'false',
  )
  return namespace !== undefined && (namespace === gateway.namespace || !isScoped)
}

/** Only the istiod of that revision reads an object with this label. */
export function areForOtherRevisions(a: Resource, b: Resource): boolean {
  const [mine, theirs] = [a, b].map(({ labels }) => labels.get('istio.io/rev'))
  return mine !== undefined && theirs !== undefined && mine !== theirs
}

export function shareProxy(a: IstioGateway, b: IstioGateway, cluster: ClusterView): Certainty {
  if (a.key === b.key) return 'surely'
  if (areForOtherRevisions(a, b)) return undefined
  const theirs = proxiesOf(b, cluster)
  if (selectorText(a) !== selectorText(b) && !proxiesOf(a, cluster).some(proxy => theirs.includes(proxy)))
    return undefined
  return a.namespace === b.namespace || [a, b].every(gateway => surelyReachesAcross(gateway, cluster))
    ? 'surely'
    : 'maybe'
}

/** Whether its pods are those that serve Ingresses unless the mesh says otherwise. */
export function selectsStockProxy(gateway: IstioGateway, cluster: ClusterView): Certainty {
  if (proxiesOf(gateway, cluster).some(({ podLabels }) => podLabels.get('istio') === STOCK_GATEWAY))
    return surelyReachesAcross(gateway, cluster) ? 'surely' : 'maybe'
  return gateway.spec.selector.get('istio') === STOCK_GATEWAY ? 'maybe' : undefined
}
