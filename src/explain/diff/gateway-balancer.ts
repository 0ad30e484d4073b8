import { attachmentsOf, placesOf } from '../../addons/gateway-api/attachment.js'
import { hostCovers } from '../../addons/gateway-api/hostnames.js'
import { implementationOf, lacksClass } from '../../addons/gateway-api/implementations.js'
import { nameOf, routesNaming } from '../../addons/gateway-api/lookups.js'
import { changedPath, priorityOf, type Candidate } from '../../addons/gateway-api/matching.js'
import type {
  Gateway,
  GatewayListener,
  GatewayRoute,
  NamedMatch,
  RouteMatch,
} from '../../addons/gateway-api/records.js'
import { routesOf } from '../../addons/gateway-api/route-set.js'
import type { Controls } from '../../model/controls.js'
import type { Certificate } from '../../model/hops.js'
import type { HttpRequest } from '../../model/request.js'
import { asSeenIn, type Need, type RouteSet } from '../../model/route.js'
import { contentOf, wholeSpecOf } from '../../toolkit/hops/controls.js'
import { linkOf } from '../../toolkit/hops/links.js'
import { hopsOf } from '../../toolkit/hops/request-path.js'
import { itemsAt, textAt, valueAt } from '../../toolkit/hops/spec-values.js'
import { matchersOf } from '../../toolkit/routing/matchers.js'
import { concat, distinct, isMapping, mapDefined, NONE } from '../../util/collections.js'
import { perRecord } from '../../util/memo.js'
import { listOf } from '../../util/text.js'
import { exposureOfGateway } from '../exposure.js'
import { answersOf, type Answer } from '../gateway/answers.js'
import { gatewaysOnProxy } from '../gateway/proxy.js'
import { candidatesOf, doubtAbout, hasListener, listenerPort, visitOf, type Visit } from '../gateway/visit.js'
import { destinationOfBackend, destinationOfOutcome } from './destinations.js'
import {
  unserved,
  type Balancer,
  type Contender,
  type Destination,
  type Endpoint,
  type Handling,
  type Site,
} from './handling.js'
import type { Side } from './side.js'
import { isStandIn, writtenParentsOf } from './stand-ins.js'

/** The Gateways that are one proxy. */

const SCHEMES = new Map<string, Endpoint['scheme']>([
  ['HTTP', 'http'],
  ['HTTPS', 'https'],
  ['TLS', 'https'],
])
const USUAL: readonly Endpoint[] = [
  { scheme: 'http', port: 80 },
  { scheme: 'https', port: 443 },
]

const BACKEND_UNSURE =
  'Whether a route may use its backend rests on a ReferenceGrant or a setting that cannot be seen, as explain tells.'

function needsOf({ method, headers, query }: RouteMatch): Need[] {
  const named =
    (part: Need['part']) =>
    ({ name, value, type }: NamedMatch): Need => ({ part, name, value, isRegex: type !== 'Exact' })
  const byMethod: Need[] = method ? [{ part: 'method', name: '', value: method }] : []
  return [...byMethod, ...headers.map(named('header')), ...query.map(named('query'))]
}

function siteOf(route: GatewayRoute, gateways: readonly Gateway[], { cluster }: Side): Site | undefined {
  const attachments = attachmentsOf(route, cluster).filter(({ gateway }) => gateways.includes(gateway))
  const [first] = attachments
  if (!first) return undefined
  const set = asSeenIn(routesOf(route), cluster)
  const matches = new Map(concat(route.spec.rules, rule => rule.matches.map(match => [match.field, match] as const)))
  const endpoints = (): Endpoint[] => {
    const places = concat(gateways, gateway => placesOf(gateway, cluster))
    const mapped = USUAL.map(usual => listenerPort(usual, places, implementationOf(first.gateway, cluster)))
    return mapDefined(attachments, ({ listener: { protocol, port } }) => {
      const scheme = SCHEMES.get(protocol)
      return scheme && mapped[scheme === 'http' ? 0 : 1] !== port ? { scheme, port } : undefined
    })
  }
  return {
    set,
    hosts: distinct(concat(attachments, ({ hosts }) => hosts)),
    matchers: () => matchersOf(set, cluster),
    needs: ({ field }) =>
      concat(
        mapDefined([field], own => matches.get(own)),
        needsOf,
      ),
    endpoints,
    exposure: () => exposureOfGateway(first.gateway, cluster),
  }
}

function destinationOf({ outcome, because, backend }: Answer, set: RouteSet, side: Side): Destination {
  if (!outcome) return { type: 'other', what: backend ? nameOf(backend) : 'an extension filter' }
  if (!('service' in outcome) || backend?.port === undefined) return destinationOfOutcome(outcome, because)
  const { namespace, name, port, field } = backend
  return destinationOfBackend(set, { type: 'service', namespace, name, port, field }, side, 500)
}

/** A cloud's Gateway names its certificates in the listener's options. */
function optionsOf(gateway: Gateway, { name }: GatewayListener): string[] {
  const written = itemsAt(wholeSpecOf(gateway), 'listeners').find(found => textAt(found, 'name') === name)
  const options = valueAt(written, 'tls.options')
  return mapDefined(Object.entries(isMapping(options) ? options : {}), ([key, value]) =>
    /cert/i.test(key) ? String(value) : undefined,
  )
}

/** By the listener that takes the request, as the route may be on other Gateways too. */
function certificateOf({ place: { listener, gateway } }: Candidate): Certificate | undefined {
  if (!listener.tls || isStandIn(gateway)) return undefined
  const [only, other] = listener.tls.certificates
  const reason = { because: `listener ${listener.name} has it`, field: listener.field }
  return only?.kind === 'Secret' && !other && listener.tls.mode !== 'Passthrough'
    ? { ...reason, type: 'secret', namespace: only.namespace, name: only.name }
    : {
        ...reason,
        type: 'elsewhere',
        names:
          listener.tls.mode === 'Passthrough'
            ? undefined
            : [...listener.tls.certificates.map(nameOf), ...optionsOf(gateway, listener)],
      }
}

function withStandIn(controls: Controls | undefined, { place, route }: Candidate): Controls | undefined {
  if (!isStandIn(place.gateway)) return controls
  const what = `${nameOf(place.gateway)}, which is not visible and is taken to have ports 80 and 443 for all hosts`
  const unmodelled = [...(controls?.unmodelled ?? NONE), { what, content: writtenParentsOf(route) }]
  return { protections: NONE, limits: {}, ...controls, unmodelled }
}

function balancerOf(gateway: Gateway, gateways: readonly Gateway[], side: Side): Balancer {
  const { cluster } = side
  const owners = distinct(concat(gateways, found => placesOf(found, cluster).map(({ owner }) => owner)))
  const routes = distinct(concat(owners, owner => routesNaming(owner, cluster)))
  const setOf = perRecord((route: GatewayRoute) => asSeenIn(routesOf(route), cluster))

  const handlingBy = (winner: Candidate, request: HttpRequest, visit: Visit): Handling => {
    const { route, rule, match, place } = winner
    const set = setOf(route)
    const hops = hopsOf(set, cluster)
    const own = set.routes.filter(({ field }) => field === match.field)
    const taken = own.find(({ host }) => hostCovers(host, request.host)) ?? own[0]
    const answers = answersOf(winner, request, visit.implementation, cluster)
    const [backend] = taken?.backends ?? NONE
    const change = rule.filters.find(({ rewrite }) => rewrite?.path)?.rewrite?.path
    const arrival = { request, gateway: place.gateway.key, listener: place.listener.name }
    return {
      shares: answers.map(answer => ({ percent: answer.percent, to: destinationOf(answer, set, side) })),
      taker: { object: route, field: match.field },
      priority: visit.implementation.ranksByRule && priorityOf(winner),
      matched: NONE,
      path:
        (taken && hops.rewrite(taken)?.apply(request.path, request)) ??
        changedPath(request.path, match, change, visit.implementation),
      upstream: backend && hops.upstream(linkOf(set, backend, cluster)),
      certificate: certificateOf(winner),
      exposure: exposureOfGateway(place.gateway, cluster),
      controls: withStandIn(taken && hops.controls?.(taken, arrival), winner),
      doubts: NONE,
      assumptions: answers.some(answer => answer.doubt) ? [BACKEND_UNSURE] : NONE,
    }
  }

  const handle = (request: HttpRequest): Handling => {
    const visit = visitOf(request, gateway, cluster)
    const candidates = candidatesOf(visit)
    const [winner] = candidates
    if (!winner) return unserved(hasListener(visit) ? 'route' : 'listener')
    const handling = handlingBy(winner, request, visit)
    const matched = candidates.map(found => ({ object: found.route, field: found.match.field }))
    const doubt = doubtAbout(candidates, visit)
    if (!doubt) return { ...handling, matched }
    // Only a proxy that ranks by a number has ties. On the others the order counts, even where an age cannot be seen.
    const isTied = handling.priority !== undefined
    const contenders = candidates.map((found, at): Contender => {
      const { match } = found
      const rank = isTied ? candidates.findIndex(other => priorityOf(other) === priorityOf(found)) : at
      return {
        ...handlingBy(found, request, visit),
        claim: contentOf([match.path.type, match.path.value, needsOf(match), rank]),
      }
    })
    return { ...handling, matched, doubts: [doubt], contenders, isTied }
  }
  return {
    title: `Gateway ${listOf(gateways.map(({ key }) => key))}`,
    product: implementationOf(gateway, cluster).id,
    sites: mapDefined(routes, route => siteOf(route, gateways, side)),
    gateways,
    handle,
  }
}

export function gatewayBalancers(side: Side): Balancer[] {
  return mapDefined(side.snapshot.gateways, gateway => {
    const gateways = gatewaysOnProxy(gateway, side.cluster)
    const isServed = isStandIn(gateway) || !lacksClass(gateway, side.cluster)
    return isServed && gateways[0] === gateway ? balancerOf(gateway, gateways, side) : undefined
  })
}
