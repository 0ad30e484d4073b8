import type { BoundIngress } from '../../model/controller.js'
import type { RouteHops } from '../../model/hops.js'
import type { Backend, Ingress, PortRef, Service, ServicePort } from '../../model/records.js'
import type { Exposed, HostPattern, PathMatcher, Route, RouteSet, TlsGap } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { servicesBehind } from '../../toolkit/routing/bound.js'
import { namedClasses, possibleControllers } from '../../toolkit/routing/classes.js'
import { hostPattern } from '../../toolkit/routing/host-patterns.js'
import { wildcardFor } from '../../toolkit/routing/hosts.js'
import { resolveBackendPort } from '../../toolkit/routing/ports.js'
import { listedTlsHosts } from '../../toolkit/routing/tls.js'
import { concat, NONE } from '../../util/collections.js'
import { perReview } from '../../util/memo.js'
import { quote } from '../../util/text.js'
import { IngressHops } from './hops.js'

const PATH_TYPES = { Exact: 'exact', Prefix: 'segments', ImplementationSpecific: 'by-controller' } as const

function routesOfRules(bound: BoundIngress): Route[] {
  const routes: Route[] = []
  for (const { host, paths, field } of bound.ingress.spec.rules) {
    const hostField = host ? `${field}.host` : field
    if (paths.length === 0)
      routes.push({ field, host, hostField, path: undefined, fallback: undefined, backends: NONE })
    for (const entry of paths) {
      const path = { type: PATH_TYPES[entry.pathType], value: entry.path }
      const backends = servicesBehind(bound, entry.backend)
      routes.push({ field: entry.field, host, hostField, path, fallback: undefined, backends })
    }
  }
  return routes
}

function fallbackRoute(bound: BoundIngress, backend: Backend): Route {
  const isConfined = bound.ingress.spec.rules.length > 0 && bound.controller.exposure?.defaultBackendStaysOnItsHosts
  return {
    field: backend.field,
    host: '',
    hostField: backend.field,
    path: undefined,
    fallback: isConfined ? 'own-hosts' : 'every-host',
    backends: servicesBehind(bound, backend),
  }
}

function hasCertificateFor({ ingress, controller }: BoundIngress, host: string): boolean {
  const { tls } = ingress.spec
  const listed = listedTlsHosts(ingress)
  if (!host) return controller.exposure?.needsTlsHosts ? listed.size > 0 : tls.length > 0
  if (listed.has(host) || listed.has(wildcardFor(host))) return true
  // Most controllers offer the certificate of an entry without hosts to all.
  return !controller.exposure?.needsTlsHosts && tls.some(({ hosts, secretName }) => hosts.length === 0 && secretName)
}

class IngressRoutes implements RouteSet {
  readonly object: Ingress
  readonly attachedTo: string
  readonly routes: readonly Route[]

  constructor(private readonly bound: BoundIngress) {
    const routes = routesOfRules(bound)
    const { defaultBackend } = bound.ingress.spec
    if (defaultBackend) routes.push(fallbackRoute(bound, defaultBackend))
    this.object = bound.ingress
    this.attachedTo = bound.className
    this.routes = routes
  }

  aliases(cluster: ClusterView): HostPattern[] {
    return possibleControllers(this.bound, cluster).flatMap(
      ({ exposure }) => exposure?.extraHosts?.(this.object, this.bound.flags) ?? [],
    )
  }

  extraRoutes(): readonly Route[] {
    return this.bound.controller.exposure?.extraRoutes?.(this.bound) ?? NONE
  }

  matchers(cluster: ClusterView): readonly PathMatcher[] | undefined {
    return this.bound.controller.routing.matchers?.(this.bound, cluster)
  }

  certificateHosts(): HostPattern[] {
    return concat(this.object.spec.tls, ({ hosts, field }) =>
      hosts.map((host, index) => hostPattern(host, `${field}.hosts[${index}]`)),
    )
  }

  tlsGap({ host, hostField, fallback }: Route, cluster: ClusterView): TlsGap | undefined {
    if (fallback && this.object.spec.rules.length > 0) return undefined
    const own = this.bound.controller.exposure?.tls?.(this.bound, cluster, host)
    if (own === 'served' || (!own && hasCertificateFor(this.bound, host))) return undefined
    return {
      field: fallback ? 'spec' : hostField.replace(/\.host$/, ''),
      instead: own?.instead ?? 'Add a spec.tls entry for it',
    }
  }

  exposed(cluster: ClusterView): Exposed | undefined {
    const { bound } = this
    for (const { name, field } of namedClasses(bound, cluster)) {
      const className = name || bound.className
      if (cluster.policy.classes.get(className)?.internetFacing)
        return { field, because: `Class ${quote(className)} is internet-facing.`, instead: 'Use an internal class' }
    }
    return possibleControllers(bound, cluster)
      .map(({ exposure }) => exposure?.exposed?.(bound, cluster))
      .find(Boolean)
  }

  hops(cluster: ClusterView): RouteHops {
    return new IngressHops(this.bound, cluster)
  }

  portOf(service: Service, port: PortRef): ServicePort | undefined {
    return resolveBackendPort(this.bound, service, port)
  }

  missingPortEffect(cluster: ClusterView): string | undefined {
    return this.bound.controller.backends?.missingPortEffect?.(this.bound, cluster)
  }
}

export const routesOfIngress = perReview((bound: BoundIngress): RouteSet => new IngressRoutes(bound))
