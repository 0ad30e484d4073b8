import { attachmentsOf, parentsOf, type Attachment } from '../../addons/gateway-api/attachment.js'
import { lacksClass } from '../../addons/gateway-api/implementations.js'
import { gatewayKind, routeKinds } from '../../addons/gateway-api/kinds.js'
import { nameOf } from '../../addons/gateway-api/lookups.js'
import {
  GROUP,
  isService,
  type AnyRoute,
  type Gateway,
  type GatewayRoute,
  type RouteMatch,
} from '../../addons/gateway-api/records.js'
import { routesOf } from '../../addons/gateway-api/route-set.js'
import { isKind } from '../../model/kind.js'
import type { HttpRequest } from '../../model/request.js'
import { identityOf, type Resource } from '../../model/resource.js'
import { concat, NONE } from '../../util/collections.js'
import { gatewaysOnProxy } from '../gateway/proxy.js'
import { explainOnGateway } from '../gateway/url.js'
import type { ClusterSnapshot } from '../snapshot.js'
import { isError, labelOf, noAnswer, requestsFor, type Answer, type Probe, type Reply } from './probe.js'

export function isGatewayRoute(object: Resource): object is AnyRoute {
  return object.apiGroup === GROUP && 'parentStatus' in object
}

function hasMatches(route: Resource): route is GatewayRoute {
  return routeKinds.some(kind => isKind(route, kind))
}

/** The Gateway itself, or after its deletion another that shares its proxy. A text says why there is none. */
function proxyOf(gateway: Gateway, snapshot: ClusterSnapshot): Gateway | string {
  const cluster = snapshot.around()
  const standing =
    cluster.find(gatewayKind, gateway.namespace, gateway.name) ??
    gatewaysOnProxy(gateway, cluster).find(found => found !== gateway)
  if (!standing) return `${nameOf(gateway)} is gone`
  return lacksClass(standing, cluster) ? `no controller serves ${nameOf(standing)} without its GatewayClass` : standing
}

function ask(
  route: GatewayRoute,
  field: string,
  gateway: Gateway,
  request: HttpRequest,
  snapshot: ClusterSnapshot,
): Reply {
  const proxy = proxyOf(gateway, snapshot)
  if (typeof proxy === 'string') return noAnswer(proxy)
  const { winner, shadowed, shares = NONE, outcome, doubt } = explainOnGateway(request, proxy, snapshot)
  if (!winner && !outcome) return noAnswer('no listener takes it')
  if (!winner) return { answers: [{ outcome, fails: true, because: 'no route matches' }], isMatched: false }
  const answers = shares.map((share): Answer => ({
    when: shares.length > 1 ? `${share.percent}%` : undefined,
    route: winner.route,
    outcome: share.outcome,
    fails: isError(share.outcome),
    because: share.because,
  }))
  const isMatched = [winner, ...shadowed].some(match => match.route === nameOf(route) && match.field === field)
  return { answers, isMatched, doubt }
}

/** A request that meets the further conditions of a match, as far as they are no patterns. */
function meeting(
  { method, headers, query }: RouteMatch,
  url: string,
  request: HttpRequest,
): { url: string; request: HttpRequest } {
  const search = new URLSearchParams(query.map(({ name, value }): [string, string] => [name, value])).toString()
  const further = [method, ...headers.map(({ name, value }) => `${name}: ${value}`)].filter(Boolean)
  return {
    url: `${url}${search && `?${search}`}${further.length > 0 ? ` (${further.join(', ')})` : ''}`,
    request: { ...request, method, query: search, headers: new Map(headers.map(({ name, value }) => [name, value])) },
  }
}

function probesOfMatches(object: GatewayRoute, { gateway, listener, hosts }: Attachment): Probe[] {
  const matches = concat(object.spec.rules, rule => rule.matches)
  const routes = new Map(routesOf(object).routes.map(route => [route.field, route]))
  return concat(matches, match => {
    const { path, backends = NONE } = routes.get(match.field) ?? {}
    return hosts.map(host => {
      const route = { host, path, backends }
      const samples = requestsFor(route, listener.protocol === 'HTTP' ? 'http' : 'https', listener.port).map(plain => {
        const { url, request } = meeting(match, plain.url, plain.request)
        return { url, ask: (state: ClusterSnapshot) => ask(object, match.field, gateway, request, state) }
      })
      return { object, route, balancer: nameOf(gateway), entrance: gateway, samples }
    })
  })
}

/** A TCPRoute or UDPRoute takes a whole port. */
function probeOfPort(object: AnyRoute, { gateway, owner, listener }: Attachment): Probe {
  const services = concat(object.spec.rules, ({ backends }) => backends.filter(isService))
  const askPort = (state: ClusterSnapshot): Reply => {
    const proxy = proxyOf(gateway, state)
    if (typeof proxy === 'string') return noAnswer(proxy)
    const [lost] = [object, owner].filter(needed => !state.store.find(identityOf(needed)))
    if (lost) return noAnswer(`${labelOf(lost)} is gone`)
    const answers = services.map(({ namespace, name }): Answer => {
      const [route, service] = [labelOf(object), `${namespace}/${name}`]
      return state.around().service(namespace, name) || !state.store.knows('Service')
        ? { route, outcome: { service }, fails: false }
        : { route, outcome: undefined, fails: true, because: `Service ${service} does not exist` }
    })
    return { answers, isMatched: true }
  }
  const samples = [{ url: `${listener.protocol.toLowerCase()}://*:${listener.port}`, ask: askPort }]
  return {
    object,
    route: { host: '', path: undefined, backends: NONE },
    balancer: nameOf(gateway),
    entrance: gateway,
    samples,
  }
}

/** Undefined for a route whose only parents cannot be followed, as in a mesh. */
export function probesOfGatewayRoute(route: AnyRoute, snapshot: ClusterSnapshot): Probe[] | undefined {
  const cluster = snapshot.around(route)
  const attachments = attachmentsOf(route, cluster).filter(({ gateway }) => !lacksClass(gateway, cluster))
  const isOutOfSight = parentsOf(route, cluster).some(({ state }) => ['mesh', 'foreign', 'unseen'].includes(state))
  if (attachments.length === 0 && isOutOfSight) return undefined
  return concat(attachments, found => (hasMatches(route) ? probesOfMatches(route, found) : [probeOfPort(route, found)]))
}
