import { attachmentsOf, byAge, isSamePlace, parentsOf } from '../../addons/gateway-api/attachment.js'
import type { Place } from '../../addons/gateway-api/attachment.js'
import { hostCovers } from '../../addons/gateway-api/hostnames.js'
import { lacksClass } from '../../addons/gateway-api/implementations.js'
import { nameOf, routesCovering } from '../../addons/gateway-api/lookups.js'
import { matchTakes, placesTaking, type Candidate } from '../../addons/gateway-api/matching.js'
import type { Gateway, GatewayRoute } from '../../addons/gateway-api/records.js'
import { routesOf } from '../../addons/gateway-api/route-set.js'
import type { HttpRequest } from '../../model/request.js'
import { asSeenIn } from '../../model/route.js'
import { NOT_FOUND } from '../../toolkit/routing/outcomes.js'
import { concat, distinct, mapDefined } from '../../util/collections.js'
import { listOf } from '../../util/text.js'
import type { BalancerExplanation, MatchExplanation } from '../balancer.js'
import { explainRouteHops } from '../hops.js'
import type { ClusterSnapshot } from '../snapshot.js'
import { targetOf } from '../targets.js'
import { answersOf } from './answers.js'
import { gatewaysOnProxy } from './proxy.js'
import { candidatesOf, doubtAbout, hasListener, visitOf, type Visit } from './visit.js'
import { controllerTitle, describeBackends, describeConditions, describeListener, describeVerdict } from './words.js'

const RANKING =
  'On the most specific listener: the host, an Exact path, the longest prefix, a method, the most headers, the most query parameters, and then the oldest route.'
const RANKING_BY_RULE =
  'Traefik adds up points for the path, method, headers, query and longest host name, over all listeners on the port.'
const MOST_NAMED = 3

function explainCandidate(
  candidate: Candidate,
  request: HttpRequest,
  snapshot: ClusterSnapshot,
  isServed: boolean,
): MatchExplanation {
  const { route, rule, match, place } = candidate
  const cluster = snapshot.around(route)
  const set = asSeenIn(routesOf(route), cluster)
  const own = set.routes.filter(({ field }) => field === match.field)
  const taken = own.find(({ host }) => hostCovers(host, request.host)) ?? own[0]
  const faults = (isServed ? snapshot.faults(route) : []).filter(
    finding =>
      finding.severity !== 'info' && finding.field.startsWith(rule.field) && !snapshot.rule(finding)?.isConflict,
  )
  return {
    route: nameOf(route),
    listener: describeListener(place),
    field: match.field,
    path: route.kind === 'TLSRoute' ? undefined : match.path.value,
    backend: describeBackends(rule),
    condition: describeConditions(match),
    targets: taken?.backends.map(backend => targetOf(set, backend, cluster)) ?? [],
    hops: isServed && taken ? explainRouteHops(set, taken, cluster, request) : [],
    faults: faults.map(({ rule, severity, message, fix }) => ({ rule, severity, message, fix })),
  }
}

/** The routes that name the request's host, or inherit it from a listener. */
function routesForHost({ places, request, cluster }: Visit): GatewayRoute[] {
  return distinct(
    concat(distinct(places.map(({ owner }) => owner)), owner => routesCovering(owner, request.host, cluster)),
  )
    .filter(
      route =>
        route.spec.hostnames.length > 0 ||
        attachmentsOf(route, cluster).some(
          ({ listener }) => listener.hostname && hostCovers(listener.hostname, request.host),
        ),
    )
    .sort(byAge)
}

function whyNotAttached(route: GatewayRoute, taking: readonly Place[], visit: Visit): string | undefined {
  const { implementation, request, cluster, places } = visit
  const attachments = attachmentsOf(route, cluster)
  const hasRule = route.spec.rules.some(({ matches }) =>
    matches.some(match => matchTakes(match, request, implementation)),
  )
  if (!hasRule || attachments.some(found => taking.some(place => isSamePlace(found, place)))) return undefined
  const verdict = parentsOf(route, cluster).find(({ owner }) => places.some(place => place.owner === owner))
  const why =
    verdict && verdict.state !== 'attached'
      ? describeVerdict(verdict, route)
      : `it is attached only to ${listOf(distinct(attachments.map(describeListener)))}`
  return `${nameOf(route)} has a rule for this request, but ${why}.`
}

function withoutMatch(visit: Visit): Pick<BalancerExplanation, 'intercepted' | 'outcome'> {
  const { gateways, request, cluster } = visit
  const { protocol, port, host } = request
  const taking = concat(gateways, gateway => placesTaking(gateway, request, cluster))
  const isOpen = hasListener(visit)
  const what =
    taking.length > 0
      ? `No route on listener ${listOf(taking.map(describeListener), 'or')} matches.`
      : `No ${protocol} listener ${isOpen ? `on port ${port} takes the host ${host}` : `is on port ${port}`}.`
  const whys = mapDefined(routesForHost(visit), route => whyNotAttached(route, taking, visit)).slice(0, MOST_NAMED)
  return { intercepted: [what, ...whys].join(' '), outcome: isOpen && protocol !== 'TLS' ? NOT_FOUND : undefined }
}

function explainVisit(
  request: HttpRequest,
  gateway: Gateway,
  visit: Visit,
  snapshot: ClusterSnapshot,
): BalancerExplanation {
  const { gateways, implementation, cluster } = visit
  const candidates = candidatesOf(visit)
  const [winner, ...shadowed] = candidates
  const answers = winner ? answersOf(winner, request, implementation, cluster) : []
  const [main] = answers
  const { className } = gateway.spec
  const doubts = [
    lacksClass(gateway, cluster) && `GatewayClass ${className} does not exist, so nothing may serve this Gateway.`,
    doubtAbout(candidates, visit),
    ...answers.map(({ doubt }) => doubt),
  ]
  const port = visit.request.port
  return {
    controller: controllerTitle(gateway, cluster),
    balancer: `Gateway ${listOf(gateways.map(({ key }) => key))}${port === request.port ? '' : `, if its Service maps port ${request.port} to ${port}`}`,
    classes: [className],
    ranking: implementation.ranksByRule ? RANKING_BY_RULE : RANKING,
    doubt: doubts.filter(Boolean).join(' ') || undefined,
    conditional: [],
    winner: winner && explainCandidate(winner, request, snapshot, true),
    shadowed: shadowed.map(found => explainCandidate(found, request, snapshot, false)),
    shares: answers.map(({ percent, outcome, because }) => ({ percent, outcome, because })),
    ...(main ? { intercepted: undefined, outcome: main.outcome } : withoutMatch(visit)),
  }
}

export function explainOnGateway(
  request: HttpRequest,
  gateway: Gateway,
  snapshot: ClusterSnapshot,
): BalancerExplanation {
  return explainVisit(request, gateway, visitOf(request, gateway, snapshot.around()), snapshot)
}

/** Those that have a match for the request, or a route for its host. */
export function explainOnGateways(request: HttpRequest, snapshot: ClusterSnapshot): BalancerExplanation[] {
  const cluster = snapshot.around()
  return mapDefined(snapshot.gateways, gateway => {
    if (gatewaysOnProxy(gateway, cluster)[0] !== gateway) return undefined
    const visit = visitOf(request, gateway, cluster)
    const explained = explainVisit(request, gateway, visit, snapshot)
    return explained.winner || routesForHost(visit).length > 0 ? explained : undefined
  })
}
