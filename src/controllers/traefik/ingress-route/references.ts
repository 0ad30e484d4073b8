import type { PortRef, Service, ServiceBackend, ServicePort } from '../../../model/records.js'
import type { WeightedBackend } from '../../../model/request.js'
import type { ClusterView } from '../../../model/view.js'
import { isBefore } from '../../../toolkit/installation/releases.js'
import { findServicePort } from '../../../toolkit/routing/ports.js'
import { FROM_OBJECTS, referenceTo } from '../../../toolkit/shared/traefik-middlewares.js'
import { concat, mapDefined } from '../../../util/collections.js'
import { middlewareKind, type Middleware } from '../kinds/middleware.js'
import { middlewaresNamed } from '../middlewares.js'
import { OLD_GROUP, type Entry, type IngressRoute, type Reference, type Target } from './records.js'
import { setupsTaking } from './serving.js'
import { byWeight, servicesBehind, traefikServiceKind } from './traefik-service.js'

/** From the names in an entry to Services and Middlewares. */

export interface SchemedBackend extends ServiceBackend {
  readonly scheme: string | undefined
  readonly weight: number
}

/** Without a cluster, those behind a TraefikService are left out. */
export function backendsOf(object: IngressRoute, { services }: Entry, cluster?: ClusterView): SchemedBackend[] {
  const targets = concat(byWeight(services), one => (cluster ? servicesBehind(one, object.namespace, cluster) : [one]))
  return mapDefined(targets, ({ isService, name, namespace, port, scheme, weight, field }) =>
    isService && port !== undefined && !name.includes('@')
      ? {
          type: 'service',
          name,
          port,
          scheme,
          weight,
          field,
          ...(namespace && namespace !== object.namespace && { namespace }),
        }
      : undefined,
  )
}

/** Traefik dials any number on an ExternalName Service. */
export function portOf(service: Service, port: PortRef): ServicePort | undefined {
  const found = findServicePort(service, port)
  if (found || service.spec.type !== 'ExternalName' || typeof port === 'string') return found
  const unset = { name: undefined, nodePort: undefined, appProtocol: undefined }
  return { ...unset, protocol: 'TCP', port, targetPort: port, field: 'spec.externalName' }
}

export function isQuotedNumber(port: PortRef | undefined): port is string {
  return typeof port === 'string' && /^\d+$/.test(port)
}

export function middlewaresFor(
  object: IngressRoute,
  { name, namespace }: Reference,
  cluster: ClusterView,
): Middleware[] {
  return middlewaresNamed(referenceTo({ namespace: namespace ?? object.namespace, name }), cluster)
}

export function referencesIn({ namespace: own }: IngressRoute, { middlewares }: Entry): string[] {
  return middlewares.map(({ name, namespace = own }) => referenceTo({ namespace, name }))
}

/** Undefined where one Service takes all. */
export function sharesOf(object: IngressRoute, entry: Entry, cluster: ClusterView): WeightedBackend[] | undefined {
  const backends = backendsOf(object, entry, cluster)
  return backends.length > 1 ? backends.map(backend => ({ backend, weight: backend.weight })) : undefined
}

/** Traefik 2 also reads them from the old API group, where they are not watched. */
function seesAll(object: IngressRoute, kindId: string, cluster: ClusterView): boolean {
  const isTraefik3 = setupsTaking(object, cluster).every(({ release }) => isBefore(release, '3.0') === false)
  return object.apiGroup !== OLD_GROUP && isTraefik3 && cluster.knows(kindId)
}

export function lacksMiddleware(object: IngressRoute, named: Reference, cluster: ClusterView): boolean {
  if (named.name.includes('@') && !named.name.endsWith(FROM_OBJECTS)) return false
  return middlewaresFor(object, named, cluster).length === 0 && seesAll(object, middlewareKind.id, cluster)
}

export function lacksTraefikService(object: IngressRoute, named: Target, cluster: ClusterView): boolean {
  const { isService, name, namespace = object.namespace } = named
  if (isService || name.includes('@') || cluster.find(traefikServiceKind, namespace, name)) return false
  return seesAll(object, traefikServiceKind.id, cluster)
}
