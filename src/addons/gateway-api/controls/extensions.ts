import type { Controls } from '../../../model/controls.js'
import type { Resource } from '../../../model/resource.js'
import type { ClusterView } from '../../../model/view.js'
import { splitList } from '../../../toolkit/annotations/values.js'
import { otherAnnotations } from '../../../toolkit/hops/controls.js'
import { concat, mapDefined } from '../../../util/collections.js'
import { nameOf } from '../lookups.js'
import type { GatewayRoute, Reference, RouteRule } from '../records.js'
import { controlsOfObject, findNamed } from './policies.js'

/** The objects that a route names for an implementation to read. */

const KONG = 'konghq.com/'
const KONG_ANNOTATIONS = { modelled: /^plugins$/, tuning: /timeout$|^(retries|tags|re\w+-buffering)$/ }

export function extensionControls(reference: Omit<Reference, 'field'>, cluster: ClusterView): Partial<Controls> {
  const object = findNamed(reference, cluster)
  if (object) return controlsOfObject(object)
  const name = nameOf(reference)
  return { unmodelled: [{ what: `${name}, which cannot be seen`, content: name, mayDecide: true }] }
}

/** Kong reads the annotations of the route and of its Services. */
export function kongControls(route: GatewayRoute, { backends }: RouteRule, cluster: ClusterView): Partial<Controls>[] {
  const services = mapDefined(backends, ({ namespace, name }) => cluster.service(namespace, name))
  return concat<Resource, Partial<Controls>>([route, ...services], object => [
    { unmodelled: otherAnnotations(object, [KONG], KONG_ANNOTATIONS) },
    ...splitList(object.annotations.get(`${KONG}plugins`) ?? '').map(name => {
      const own = { group: 'configuration.konghq.com', kind: 'KongPlugin', namespace: object.namespace, name }
      const shared = { ...own, kind: 'KongClusterPlugin', namespace: '' }
      return extensionControls([own, shared].find(named => findNamed(named, cluster)) ?? own, cluster)
    }),
  ])
}
