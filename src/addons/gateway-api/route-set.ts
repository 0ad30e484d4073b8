import type { ServiceBackend } from '../../model/records.js'
import type { Route, RoutePath, RouteSet } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { concat, distinctBy, mapDefined } from '../../util/collections.js'
import { perReview, perView } from '../../util/memo.js'
import { parentsOf } from './attachment.js'
import { exposureOf, isSolver, onlyUpgrades, tlsGapOf } from './exposure.js'
import { isGranted } from './grants.js'
import { hopsOfRoute } from './hops.js'
import { parentNamesOf } from './lookups.js'
import { matchersOfRoutes } from './matchers.js'
import { isService, type BackendReference, type GatewayRoute, type RouteRule } from './records.js'

/** A route of Gateway API as the general rules see it. The `field` of each is that of its match. */

const PATH_TYPES = new Map<string, RoutePath['type']>([
  ['Exact', 'exact'],
  ['PathPrefix', 'segments'],
  ['RegularExpression', 'regex'],
])

type Host = Pick<Route, 'host' | 'hostField' | 'fallback'>

const ANY_HOST: Host = { host: '', hostField: 'spec.hostnames', fallback: undefined }
/** Its hosts are those of a listener that cannot be seen, or of a Service in a mesh. */
const PARENTS_HOSTS: Host = { ...ANY_HOST, fallback: 'own-hosts' }

/** A Service that no grant opens gets no requests, and its state is not this namespace's to learn. */
function isShut(route: GatewayRoute, backend: BackendReference, cluster: ClusterView): boolean {
  return isGranted(route, backend, cluster) === false && !route.spec.parents.some(isService)
}

function servicesOf({ backends }: RouteRule, route: GatewayRoute, cluster: ClusterView | undefined): ServiceBackend[] {
  return mapDefined(backends, backend => {
    const { namespace, name, port, field } = backend
    if (!isService(backend) || port === undefined || (cluster && isShut(route, backend, cluster))) return undefined
    return { type: 'service', name, port, field, ...(namespace !== route.namespace && { namespace }) }
  })
}

function setOf(route: GatewayRoute, hosts: readonly Host[], cluster?: ClusterView): RouteSet {
  const routes = concat(route.spec.rules, rule => {
    const backends = servicesOf(rule, route, cluster)
    return concat(rule.matches, ({ path: { type, value }, field }) => {
      const path = route.kind === 'TLSRoute' ? undefined : { type: PATH_TYPES.get(type) ?? 'by-controller', value }
      return hosts.map(({ host, hostField, fallback }): Route => ({ field, host, hostField, path, fallback, backends }))
    })
  })
  return { object: route, attachedTo: parentNamesOf(route).sort().join(', '), routes }
}

function namedHosts({ spec }: GatewayRoute): Host[] {
  return spec.hostnames.map((host, index) => ({ host, hostField: `spec.hostnames[${index}]`, fallback: undefined }))
}

/** A name that no listener takes today still counts: an edit of the Gateway would serve it, unreviewed. */
function effectiveHosts(route: GatewayRoute, cluster: ClusterView): Host[] {
  const parents = parentsOf(route, cluster)
  if (parents.length > 0 && parents.every(({ state }) => state === 'mesh')) return [PARENTS_HOSTS]
  if (route.spec.hostnames.length > 0) return namedHosts(route)
  const isUpgrade = onlyUpgrades(route)
  const hosts = concat(parents, ({ state, parent, attachments }): Host[] => {
    // The owner of a listener may send all its hosts to HTTPS, which takes nothing from the teams that have them.
    if (isUpgrade && parent.namespace === route.namespace) return []
    if (state === 'missing') return [ANY_HOST]
    return attachments.map(({ listener }) => ({
      ...ANY_HOST,
      host: listener.hostname,
      ...(listener.hostname && { hostField: parent.field }),
    }))
  })
  return hosts.length > 0 ? distinctBy(hosts, ({ host }) => host) : [PARENTS_HOSTS]
}

/** The rule that a route comes from. */
function ruleOf({ spec }: GatewayRoute, { field }: Route): RouteRule | undefined {
  return spec.rules.find(({ matches }) => matches.some(match => match.field === field))
}

const inCluster = perView((route: GatewayRoute, cluster: ClusterView): RouteSet => ({
  ...setOf(route, effectiveHosts(route, cluster), cluster),
  isSolver: isSolver(route),
  matchers() {
    return matchersOfRoutes(route, this.routes, cluster)
  },
  tlsGap(found) {
    const rule = ruleOf(route, found)
    return rule && tlsGapOf(route, rule, found, cluster)
  },
  exposed: () => exposureOf(route, cluster),
  hops: () => hopsOfRoute(route, found => ruleOf(route, found), cluster),
}))

export const routesOf = perReview((route: GatewayRoute): RouteSet => ({
  ...setOf(route, route.spec.hostnames.length > 0 ? namedHosts(route) : [ANY_HOST]),
  inCluster: cluster => inCluster(route, cluster),
}))
