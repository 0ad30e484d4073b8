import type { ClusterView } from '../../model/view.js'
import { re2Pattern, re2Problem } from '../../toolkit/regex/re2.js'
import { underPrefix, withoutFinalSlash } from '../../toolkit/routing/requests.js'
import { allHold, concat, distinctBy, mapDefined } from '../../util/collections.js'
import { attachmentsOf, byAge, isSamePlace, placesOf, type Place } from './attachment.js'
import { compareHosts, hostCovers, hostnamesOf, intersection } from './hostnames.js'
import { implementationOf, type Implementation } from './implementations.js'
import { routesCovering } from './lookups.js'
import type { Gateway, GatewayRoute, NamedMatch, PathChange, RouteMatch, RouteRule, TextMatch } from './records.js'
import { matchPoints, routerPriority } from './traefik-priority.js'

/** Who gets a request on one Gateway. Rules and `explain` both ask here. */

export interface GatewayRequest {
  /** That of a listener: `HTTP`, `HTTPS` or `TLS`. */
  readonly protocol: string
  readonly port: number
  readonly host: string
  readonly path: string
  readonly method: string
  /** Their names are in lower case. */
  readonly headers: ReadonlyMap<string, string>
  readonly query: ReadonlyMap<string, string>
}

/** One match of one route, on one listener. */
export interface Candidate {
  readonly place: Place
  readonly route: GatewayRoute
  readonly rule: RouteRule
  readonly match: RouteMatch
  /** The effective host name that takes the request. */
  readonly host: string
  /** False where a pattern cannot be run, or the attachment is not sure. */
  readonly isSure: boolean
}

/** Undefined for a pattern that cannot be run. */
function textMatches({ type, value }: TextMatch, text: string, implementation: Implementation): boolean | undefined {
  if (type === 'PathPrefix') return underPrefix(text, value)
  if (type !== 'RegularExpression') return text === value
  const pattern = re2Pattern(value)
  if (!pattern) return implementation.regexDialect === 're2' && re2Problem(value) ? false : undefined
  return implementation.isRegexUnanchored ? pattern.finds(text) : pattern.matchesWhole(text)
}

/** Of several conditions on one name, only the first counts. */
export function counting(conditions: readonly NamedMatch[]): NamedMatch[] {
  return distinctBy(conditions, ({ name }) => name)
}

export function matchTakes(
  match: RouteMatch,
  request: GatewayRequest,
  implementation: Implementation,
): boolean | undefined {
  const named = (conditions: readonly NamedMatch[], given: ReadonlyMap<string, string>): (boolean | undefined)[] =>
    counting(conditions).map(condition => {
      const text = given.get(condition.name)
      return text !== undefined && textMatches(condition, text, implementation)
    })
  return allHold([
    (match.method ?? request.method) === request.method,
    textMatches(match.path, request.path, implementation),
    ...named(match.headers, request.headers),
    ...named(match.query, request.query),
  ])
}

/** What a redirect or rewrite makes of a path that the match took. */
export function changedPath(
  path: string,
  match: RouteMatch,
  change: PathChange | undefined,
  implementation?: Implementation,
): string {
  if (!change) return path
  if (change.type === 'ReplaceFullPath') return change.value
  const isKept = implementation?.trimsPrefixAsWritten && !path.startsWith(match.path.value)
  const rest = isKept ? path : path.slice(withoutFinalSlash(match.path.value).length)
  return (!rest && implementation?.keepsFinalSlash ? change.value : withoutFinalSlash(change.value) + rest) || '/'
}

function pathRank({ type }: TextMatch, { regexRank }: Implementation): number {
  if (type === 'Exact') return 0
  return type !== 'RegularExpression' || regexRank === 'by-length' ? 2 : regexRank === 'last' ? 3 : 1
}

/** Negative if `a` is the more specific. Zero leaves it to the routes' age and the order of their rules. */
function compareMatches(a: RouteMatch, b: RouteMatch, implementation: Implementation): number {
  if (implementation.ranksByRule) return matchPoints(b) - matchPoints(a)
  const lengthOf = ({ type, value }: TextMatch): number =>
    (type === 'PathPrefix' ? withoutFinalSlash(value) : value).length
  const byPath =
    a.grpc || b.grpc
      ? (b.grpc?.service.length ?? 0) - (a.grpc?.service.length ?? 0) ||
        (b.grpc?.method.length ?? 0) - (a.grpc?.method.length ?? 0)
      : pathRank(a.path, implementation) - pathRank(b.path, implementation) || lengthOf(b.path) - lengthOf(a.path)
  return (
    byPath ||
    Number(Boolean(b.method)) - Number(Boolean(a.method)) ||
    b.headers.length - a.headers.length ||
    b.query.length - a.query.length
  )
}

/** For an implementation that `ranksByRule`. */
export function priorityOf({ route, rule, match, place }: Candidate): number {
  const hosts = mapDefined(hostnamesOf(route), host => intersection(host, place.listener.hostname))
  return routerPriority(route, rule, match, hosts)
}

export function compareCandidates(a: Candidate, b: Candidate, implementation: Implementation): number {
  if (implementation.ranksByRule) return priorityOf(b) - priorityOf(a)
  return compareHosts(a.host, b.host) || compareMatches(a.match, b.match, implementation)
}

export function inTrialOrder(candidates: Candidate[], implementation: Implementation): Candidate[] {
  return candidates.sort((a, b) => compareCandidates(a, b, implementation) || byAge(a.route, b.route))
}

/** The listeners whose routes a request sees: the most specific one, or without isolation all that cover its host. */
export function placesTaking(gateway: Gateway, request: GatewayRequest, cluster: ClusterView): Place[] {
  const covering = placesOf(gateway, cluster)
    .filter(
      ({ listener }) =>
        listener.port === request.port &&
        listener.protocol === request.protocol &&
        hostCovers(listener.hostname, request.host),
    )
    .sort((a, b) => compareHosts(a.listener.hostname, b.listener.hostname))
  return implementationOf(gateway, cluster).lacksIsolation ? covering : covering.slice(0, 1)
}

/** The matches of one route that take a request on a listener. */
export function candidatesIn(
  route: GatewayRoute,
  place: Place,
  request: GatewayRequest,
  cluster: ClusterView,
): Candidate[] {
  const attachment = attachmentsOf(route, cluster).find(found => isSamePlace(found, place))
  const [own] = hostnamesOf(route)
    .filter(name => hostCovers(name, request.host))
    .sort(compareHosts)
  if (!attachment || own === undefined) return []
  const host = compareHosts(own, place.listener.hostname) < 0 ? own : place.listener.hostname
  const implementation = implementationOf(place.gateway, cluster)
  return concat(route.spec.rules, rule =>
    mapDefined(rule.matches, match => {
      const takes = matchTakes(match, request, implementation)
      return takes === false
        ? undefined
        : { place, route, rule, match, host, isSure: attachment.isSure && takes === true }
    }),
  )
}

/** In the order in which they are tried. A lookup leaves out the object under review, so a rule passes it as `own`. */
export function candidatesFor(
  gateway: Gateway,
  request: GatewayRequest,
  cluster: ClusterView,
  own?: GatewayRoute,
): Candidate[] {
  const implementation = implementationOf(gateway, cluster)
  const candidates = concat(placesTaking(gateway, request, cluster), place =>
    concat([...routesCovering(place.owner, request.host, cluster), ...(own ? [own] : [])], route =>
      candidatesIn(route, place, request, cluster),
    ),
  )
  return inTrialOrder(candidates, implementation)
}
