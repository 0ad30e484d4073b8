import { placesOf, type Place } from '../../addons/gateway-api/attachment.js'
import { featuresOfRoute } from '../../addons/gateway-api/features.js'
import { compareHosts } from '../../addons/gateway-api/hostnames.js'
import { implementationOf, type Implementation } from '../../addons/gateway-api/implementations.js'
import { nameOf } from '../../addons/gateway-api/lookups.js'
import {
  candidatesFor,
  compareCandidates,
  inTrialOrder,
  placesTaking,
  type Candidate,
  type GatewayRequest,
} from '../../addons/gateway-api/matching.js'
import type { Gateway } from '../../addons/gateway-api/records.js'
import type { HttpRequest } from '../../model/request.js'
import type { ClusterView } from '../../model/view.js'
import { usualPort } from '../../toolkit/routing/outcomes.js'
import { concat, distinct, distinctBy, mapDefined } from '../../util/collections.js'
import { gatewaysOnProxy } from './proxy.js'

/** One request on the Gateways that are one proxy. */
export interface Visit {
  readonly gateways: readonly Gateway[]
  readonly implementation: Implementation
  readonly places: readonly Place[]
  readonly request: GatewayRequest
  readonly cluster: ClusterView
}

/** Traefik's listeners name the ports of its container, and its Service maps 80 and 443 to those. */
export function listenerPort(
  { scheme, port }: Pick<HttpRequest, 'scheme' | 'port'>,
  places: readonly Place[],
  { id }: Implementation,
): number {
  if (id !== 'traefik' || port !== usualPort(scheme) || places.some(({ listener }) => listener.port === port))
    return port
  const [only, other] = distinct(
    mapDefined(places, ({ listener }) => (listener.protocol === scheme.toUpperCase() ? listener.port : undefined)),
  )
  return other === undefined ? (only ?? port) : port
}

export function visitOf(request: HttpRequest, gateway: Gateway, cluster: ClusterView): Visit {
  const gateways = gatewaysOnProxy(gateway, cluster)
  const implementation = implementationOf(gateway, cluster)
  const places = concat(gateways, found => placesOf(found, cluster))
  const plain: GatewayRequest = {
    protocol: request.scheme.toUpperCase(),
    port: listenerPort(request, places, implementation),
    host: request.host,
    path: request.path,
    method: request.method ?? 'GET',
    headers: request.headers ?? new Map(),
    // Of a repeated parameter, the first value counts.
    query: new Map([...new URLSearchParams(request.query)].reverse()),
  }
  // HTTPS and TLS listeners may share a port, and the more specific one gets the connection.
  const [nearest] = concat(request.scheme === 'https' ? ['HTTPS', 'TLS'] : [], protocol =>
    concat(gateways, found => placesTaking(found, { ...plain, protocol }, cluster)),
  ).sort((a, b) => compareHosts(a.listener.hostname, b.listener.hostname))
  const protocol = nearest?.listener.protocol ?? plain.protocol
  return { gateways, implementation, places, request: { ...plain, protocol }, cluster }
}

export function candidatesOf({ gateways, implementation, request, cluster }: Visit): Candidate[] {
  const all = concat(gateways, gateway => candidatesFor(gateway, request, cluster))
  const ranked = inTrialOrder(all, implementation)
  return distinctBy(ranked, ({ route, match }) => `${nameOf(route)} ${match.field}`)
}

export function doubtAbout([winner, ...rest]: readonly Candidate[], { implementation }: Visit): string | undefined {
  if (!winner) return undefined
  const both = (other: Candidate): string => `${nameOf(winner.route)} and ${nameOf(other.route)}`
  if (!winner.isSure)
    return `${nameOf(winner.route)} has a pattern that cannot be run here, or is admitted by Namespace labels that cannot be seen.`
  const lacked = [...featuresOfRoute(winner.route)].find(
    ({ feature, field }) => field.startsWith(winner.rule.field) && implementation.limits?.[feature]?.breaks,
  )
  if (lacked) return `The rule has ${lacked.what}, with which ${implementation.title} may not serve it.`
  const rivals = rest.filter(({ rule }) => rule !== winner.rule)
  const tied = rivals.find(other => compareCandidates(winner, other, implementation) === 0)
  if (tied && implementation.ranksByRule) return `${both(tied)} rank the same, and any reload can change the winner.`
  const isPattern = ({ match }: Candidate): boolean => match.path.type === 'RegularExpression' && !match.grpc
  const unranked = rivals.find(other => other.host === winner.host && (isPattern(winner) || isPattern(other)))
  if (unranked && !implementation.regexRank && winner.match.path.type !== 'Exact')
    return `Where a regular expression ranks is up to ${implementation.title}, and ${unranked.match.field} of ${nameOf(unranked.route)} matches too.`
  if (tied && tied.route !== winner.route && (winner.route.createdAt === 0 || tied.route.createdAt === 0))
    return `The older of ${both(tied)} wins, and which that is cannot be seen.`
  return undefined
}

export function hasListener({ places, request }: Visit): boolean {
  return places.some(({ listener }) => listener.port === request.port && listener.protocol === request.protocol)
}
