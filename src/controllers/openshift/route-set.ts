import type { RouteHops } from '../../model/hops.js'
import type { PortRef, Service, ServicePort } from '../../model/records.js'
import type { Exposed, MissingPort, Route, RouteSet } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { isChallengePath } from '../../toolkit/routing/bound.js'
import { mapDefined, NONE } from '../../util/collections.js'
import { perReview, perView } from '../../util/memo.js'
import { listOf, quote } from '../../util/text.js'
import { controlsOf } from './controls.js'
import { entriesOf, entryOf, hostOf, hostsOf, matcherOf, originOf, prefixType, SOME_DOMAIN } from './entries.js'
import { routersFor, routersOf, STOCK_CLASS } from './installation.js'
import { ANY_PORT, type OpenShiftRoute } from './kinds/route.js'
import { certificateOf, redirectsOf, rewriteOf, upstreamOf } from './proxy.js'

/** The router compares `targetPort` with endpoints, which have the Service's names and the pods' numbers. */
function portsFor({ spec: { ports, selector } }: Service, wanted: PortRef): readonly ServicePort[] {
  if (wanted === ANY_PORT) return ports
  const named = ports.filter(({ name, targetPort }) => wanted === (typeof wanted === 'number' ? targetPort : name))
  if (named.length > 0 || typeof wanted === 'string') return named
  // The number of a named port, or of endpoints that are managed by hand, is not in the Service.
  return ports.filter(({ targetPort }) => selector.size === 0 || typeof targetPort === 'string')
}

function missingPort({ key, spec: { ports } }: Service, wanted: PortRef): MissingPort {
  if (ports.length === 0 || wanted === ANY_PORT)
    return { message: `Service ${key} has no ports, so the Route answers 503.`, fix: 'Give the Service a port.' }
  const meant = ports.filter(({ port, targetPort }) => port === wanted || targetPort === wanted)
  const choices = mapDefined(meant.length > 0 ? meant : ports, ({ name, targetPort }) =>
    name ? quote(name) : typeof targetPort === 'number' ? targetPort : undefined,
  )
  return {
    field: 'spec.port.targetPort',
    message: `targetPort ${quote(wanted)} is neither the name of a port of Service ${key} nor the number of a port of its pods, so the Route answers 503.`,
    fix: choices.length > 0 ? `Set targetPort to ${listOf(choices, 'or', 4)}.` : 'Remove spec.port.',
  }
}

function hopsOf(object: OpenShiftRoute, cluster: ClusterView): RouteHops {
  const served = { object, tls: object.spec.tls }
  return {
    proxyTitle: 'OpenShift',
    installations: mapDefined(routersFor(object, cluster), ({ installation }) => installation),
    entrances: NONE,
    listeners: () => NONE,
    certificate: () => certificateOf(served),
    redirects: () => redirectsOf(served),
    rewrite: route => rewriteOf(served, route),
    upstream: link =>
      link.service && portsFor(link.service, link.backend.port).length === 1 ? upstreamOf(served, link) : undefined,
    healthCheck: () => undefined,
    controls: (route, arrival) => controlsOf(served, rewriteOf(served, route) !== undefined, arrival, cluster),
  }
}

/** The policy speaks of classes, and each router has one. */
function exposureOf(route: OpenShiftRoute, cluster: ClusterView): Exposed | undefined {
  const classes =
    routersOf(cluster).length > 0 ? routersFor(route, cluster).map(({ className }) => className) : [STOCK_CLASS]
  const open = classes.find(name => cluster.policy.classes.get(name)?.internetFacing)
  if (open === undefined) return undefined
  const because = `The router of class ${quote(open)} is internet-facing.`
  return { field: 'spec', because, instead: 'Use labels that only an internal router selects' }
}

function setOf(object: OpenShiftRoute, hosts: readonly string[]): RouteSet {
  const { path, backends, tls } = object.spec
  const hostField = !object.spec.host && object.spec.subdomain ? 'spec.subdomain' : 'spec.host'
  const routes = hosts.map((name): Route => {
    const host = name.endsWith(SOME_DOMAIN) ? '' : name
    const fallback = host ? undefined : 'own-hosts'
    return { field: 'spec', host, hostField, path: { type: prefixType(path), value: path || '/' }, fallback, backends }
  })
  return {
    object,
    attachedTo: '',
    routes,
    isSolver: isChallengePath(path),
    matchers: () => routes.map(({ host }) => matcherOf(entryOf(object, host))),
    tlsGap: () => (tls ? undefined : { field: 'spec', instead: 'Set spec.tls.termination to edge' }),
    exposed: cluster => (routes.length > 0 ? exposureOf(object, cluster) : undefined),
    portOf(service, port) {
      const ports = portsFor(service, port)
      return ports.find(({ protocol }) => protocol === 'TCP') ?? ports[0]
    },
    missingPort,
    hops: cluster => hopsOf(object, cluster),
  }
}

/** Anybody can write an owner reference, so the Ingress must have this very route. */
function repeatsItsIngress(route: OpenShiftRoute, cluster: ClusterView): boolean {
  const origin = originOf(route, cluster)
  const { path, backends, tls } = route.spec
  const entries = (origin && entriesOf(origin).get(hostOf(route))) ?? NONE
  return entries.some(
    entry =>
      entry.path === path &&
      entry.tls?.termination === tls?.termination &&
      backends.every(({ name }) => name === entry.backends[0]?.name),
  )
}

const inCluster = perView((route: OpenShiftRoute, cluster: ClusterView) =>
  setOf(route, repeatsItsIngress(route, cluster) ? NONE : hostsOf(route, cluster)),
)

export const routesOf = perReview((route: OpenShiftRoute): RouteSet => ({
  ...setOf(route, [hostOf(route)]),
  inCluster: cluster => inCluster(route, cluster),
}))
