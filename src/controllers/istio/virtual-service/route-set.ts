import type { Certificate, Rewrite, RouteHops } from '../../../model/hops.js'
import type { ServiceBackend } from '../../../model/records.js'
import type { Need, Route, RouteSet } from '../../../model/route.js'
import type { ClusterView } from '../../../model/view.js'
import { keepsPath, replaceAsGo } from '../../../toolkit/hops/rewrites.js'
import { partAt, textAt, valueAt } from '../../../toolkit/hops/spec-values.js'
import { isChallengePath } from '../../../toolkit/routing/bound.js'
import { matcherAt, passthroughReading } from '../../../toolkit/routing/matchers.js'
import { findServicePort } from '../../../toolkit/routing/ports.js'
import { concat, distinctBy, groupBy, mapDefined, NONE } from '../../../util/collections.js'
import { perReview, perView } from '../../../util/memo.js'
import { quote } from '../../../util/text.js'
import { controlsOfMatch } from '../controls.js'
import { upstreamTo } from '../proxy.js'
import { exposureOf, isEgress, tlsGapOf } from './exposure.js'
import { destinationRulesFor, findGateway, gatewayNames, withPatterns } from './lookups.js'
import { conditionText, isCatchAll } from './matches.js'
import { MESH, type Condition, type Match, type VirtualService } from './records.js'
import { seatsOf, type Seat } from './seats.js'

/** A VirtualService as the general rules see it. The `field` of each route is that of its match. */

type Host = Pick<Route, 'host' | 'hostField' | 'fallback'>

const NO_PUBLIC_HOST: Host = { host: '', hostField: 'spec.hosts', fallback: 'own-hosts' }
const SERVICE_NAME = /^([^.*]+)\.([^.]+)\.svc\.cluster\.local$/

/** Any other name may be a ServiceEntry's. Without a port, Istio takes the Service's only one, or else the server's. */
export function backendsOf({ entry }: Match, object: VirtualService, cluster?: ClusterView): ServiceBackend[] {
  return mapDefined(entry.destinations, ({ host, port, field }) => {
    const [, name, namespace] = SERVICE_NAME.exec(host) ?? []
    if (!name || !namespace) return undefined
    const offered = cluster?.service(namespace, name)?.spec.ports.map(found => found.port) ?? []
    const listening =
      cluster && !port && offered.length !== 1 ? seatsOf(object, cluster).map(({ server }) => server.port) : NONE
    const meant = port ?? listening.find(number => offered.includes(number)) ?? listening[0] ?? offered[0] ?? 80
    return { type: 'service', name, port: meant, field, ...(namespace !== object.namespace && { namespace }) }
  })
}

/** Flagger and Knative list a Service's own names beside the public ones. `web.shop` may be a real domain too. */
function isClusterName(host: string, { namespace, spec }: VirtualService, cluster?: ClusterView): boolean {
  if (/\.svc(\.cluster\.local)?$/.test(host)) return true
  const isShortForm = host.replace(/^[^.*]+\./, '') === namespace && spec.hosts.includes(`${host}.svc`)
  return isShortForm && !cluster?.policy.hosts.some(({ match }) => match === host)
}

/** A name that no server takes today still counts: an edit of the Gateway would serve it. */
function publicHosts(object: VirtualService, cluster?: ClusterView): Host[] {
  const hosts = concat(object.spec.hosts.entries(), ([index, own]): Host[] => {
    const isUnseen = cluster?.knows(gatewayNames.id) === false
    const served = own === '*' && cluster ? seatsOf(object, cluster).map(({ host }) => host) : NONE
    if (own === '*' && served.length === 0 && isUnseen) return []
    return (served.length > 0 ? served : [own])
      .filter(host => !isClusterName(host, object, cluster))
      .map(host => ({ host: host === '*' ? '' : host, hostField: `spec.hosts[${index}]`, fallback: undefined }))
  })
  return distinctBy(hosts, ({ host }) => host)
}

function needOf({ on, name, test }: Condition): Need | undefined {
  const part = on === 'method' ? on : on === 'query parameter' ? 'query' : on.endsWith('header') ? 'header' : undefined
  return part && { part, name: part === 'method' ? '' : name, value: test?.value, isRegex: test?.type === 'regex' }
}

function setOf(object: VirtualService, cluster?: ClusterView): RouteSet {
  const inbound = object.spec.gateways.filter(key => key !== MESH && !(cluster && isEgress(findGateway(key, cluster))))
  const hosts = publicHosts(object, cluster)
  const routes = concat(object.spec.matches, match => {
    const { field, entry, gateways } = match
    const isPublic = entry.protocol !== 'tcp' && inbound.some(key => gateways.length === 0 || gateways.includes(key))
    const [backends, condition] = [backendsOf(match, object, cluster), conditionText(match.conditions)]
    const needs = mapDefined(match.conditions, needOf)
    const path = entry.protocol === 'http' ? match.path : undefined
    return (isPublic && hosts.length > 0 ? hosts : [NO_PUBLIC_HOST]).map(({ host, hostField, fallback }): Route => ({
      field,
      host,
      hostField,
      fallback,
      path,
      backends,
      condition,
      needs,
    }))
  })
  return { object, attachedTo: inbound.sort().join(', '), routes }
}

function rewriteOf({ entry: { rewrite, field }, path }: Match, object: VirtualService): Rewrite | undefined {
  const howToStrip = 'End the prefix with a slash, and set rewrite.uri to "/"'
  if (rewrite?.isRegex) {
    const written = valueAt(partAt(object, field), 'rewrite.uriRegexRewrite')
    const target = textAt(written, 'rewrite')
      .replaceAll('$', '$$$$')
      .replace(/\\(\d)/g, '$${$1}')
    const apply = (sent: string): string | undefined => replaceAsGo(sent, textAt(written, 'match'), target)
    return written ? { because: 'rewrite.uriRegexRewrite is set', field: `${field}.rewrite`, apply } : undefined
  }
  const uri = rewrite?.uri
  if (!uri) return keepsPath({ because: 'the entry has no rewrite.uri', field }, howToStrip)
  return {
    because: `rewrite.uri is ${quote(uri)}`,
    field: `${field}.rewrite.uri`,
    apply: sent => (path.type === 'characters' ? uri + sent.slice(path.value.length) : uri),
    howToStrip,
    howToKeep: 'Remove rewrite.uri',
  }
}

/** The Gateway answers for its Secret. */
function certificateOf({ gateway }: Seat): Certificate {
  return { type: 'elsewhere', because: `Istio Gateway ${gateway.key} ends TLS`, field: 'spec.gateways' }
}

export const inCluster = perView((object: VirtualService, cluster: ClusterView): RouteSet => {
  const set = setOf(object, cluster)
  const { matches } = object.spec
  const byField = new Map(matches.map(match => [match.field, match]))
  const httpMatchOf = ({ field, fallback, path }: Route): Match | undefined =>
    path && !fallback ? byField.get(field) : undefined
  const seatsByHost = groupBy(seatsOf(object, cluster), ({ host }) => host)
  const hops: RouteHops = {
    proxyTitle: 'Istio',
    installations: NONE,
    entrances: NONE,
    listeners: () => NONE,
    certificate: host =>
      seatsByHost
        .get(host)
        ?.filter(({ server }) => server.protocol === 'https')
        .map(certificateOf)[0],
    redirects: () => undefined,
    rewrite: route => mapDefined([httpMatchOf(route)], match => match && rewriteOf(match, object))[0],
    // A DestinationRule may open TLS, or upgrade to HTTP/2.
    upstream: link =>
      link.service &&
      link.backend.field.startsWith('spec.http') &&
      destinationRulesFor(`${link.service.name}.${link.service.namespace}.svc.cluster.local`, cluster).length === 0
        ? upstreamTo(link)
        : undefined,
    healthCheck: () => undefined,
    controls(route, arrival) {
      const match = byField.get(route.field)
      const isRewritten = hops.rewrite(route)?.apply(arrival.request.path) !== undefined
      return match && controlsOfMatch(object, match, isRewritten, arrival, cluster)
    },
  }
  return {
    ...set,
    isSolver: matches.every(({ path }) => path.type !== 'regex' && isChallengePath(path.value)),
    matchers: () =>
      mapDefined(set.routes, ({ field, host, path, fallback }) => {
        const match = byField.get(field)
        if (!match || fallback) return undefined
        // A regex may come before any other route, unless it is a catch-all.
        const precedes = (): boolean => match.path.type === 'regex' && !isCatchAll(match)
        const reading = path
          ? { ...match.path, ignoresCase: match.ignoresCase, precedes }
          : passthroughReading('its tls route')
        return matcherAt({ field, host, path: match.path.value }, reading)
      }),
    tlsGap(route) {
      const match = httpMatchOf(route)
      const seats = concat(withPatterns(route.host || '*'), host => seatsByHost.get(host) ?? NONE)
      return match && tlsGapOf(match, route.host.startsWith('*') ? seatsOf(object, cluster) : seats, cluster)
    },
    exposed: () => exposureOf(seatsOf(object, cluster), cluster),
    // An ExternalName Service stands for another host, with that one's ports.
    portOf: (service, port) =>
      findServicePort(service, port) ??
      (service.spec.type === 'ExternalName' && typeof port === 'number'
        ? {
            port,
            targetPort: port,
            protocol: 'TCP',
            field: 'spec.externalName',
            name: undefined,
            nodePort: undefined,
            appProtocol: undefined,
          }
        : undefined),
    missingPortEffect: () =>
      matches.every(({ entry }) => entry.destinations.every(({ port }) => port))
        ? 'Istio answers 503'
        : "Istio answers 503. A destination without a port gets that of the Gateway's server",
    hops: () => hops,
  }
})

export const routesOf = perReview((object: VirtualService): RouteSet => ({
  ...setOf(object),
  inCluster: cluster => inCluster(object, cluster),
}))
