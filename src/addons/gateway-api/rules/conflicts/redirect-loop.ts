import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { concat, distinct, mapDefined } from '../../../../util/collections.js'
import { clip, printable } from '../../../../util/text.js'
import { describePlace, type Attachment } from '../../attachment.js'
import { gateway, HTTP, HTTPS, PUBLIC, route as example, SPECIFICATION } from '../../examples.js'
import { redirectOf } from '../../filters.js'
import type { Implementation } from '../../implementations.js'
import { nameOf } from '../../lookups.js'
import {
  candidatesFor,
  candidatesIn,
  changedPath,
  inTrialOrder,
  placesTaking,
  type Candidate,
  type GatewayRequest,
} from '../../matching.js'
import type { Filter, Gateway, GatewayRoute, RouteMatch, RouteRule } from '../../records.js'
import { withoutFinalSlash } from '../../../../toolkit/routing/requests.js'
import { hasFilters } from '../triggers.js'
import { literalStart, prefixesOf } from './matches.js'
import { filedOnPath, isBare, scopesCovering } from './rivals.js'
import { seatsOf } from './seats.js'

type Redirect = NonNullable<Filter['redirect']>
type Winner = (request: GatewayRequest) => Candidate | undefined

const USUAL_PORTS = new Map([
  ['HTTP', 80],
  ['HTTPS', 443],
])
// A chain that ends is shorter, and one that does not has come round twice by then.
const MOST_HOPS = 8
// Of the requests that one rule takes, this many are tried.
const MOST_TRIALS = 16
/** Stands for a name that no route has. */
const ANY_LABEL = 'any-name'

function pathAfter(redirect: Redirect, match: RouteMatch, path: string): string {
  return changedPath(path, match, redirect.path).split('?', 1)[0] ?? ''
}

/** The client's next request. Undefined where it may leave for another server. */
function follow(
  request: GatewayRequest,
  { rule, match, place }: Candidate,
  { id }: Implementation,
): GatewayRequest | undefined {
  const redirect = redirectOf(rule)
  if (!redirect) return undefined
  const protocol = redirect.scheme?.toUpperCase() ?? request.protocol
  const named = redirect.port ?? (redirect.scheme ? USUAL_PORTS.get(protocol) : undefined) ?? request.port
  // Traefik's listeners have its container's ports, and a Service maps the usual ones to them.
  const isMapped = id === 'traefik' && protocol === place.listener.protocol && named === USUAL_PORTS.get(protocol)
  return {
    ...request,
    protocol,
    port: isMapped ? request.port : named,
    host: redirect.hostname ?? request.host,
    path: pathAfter(redirect, match, request.path),
    method: redirect.status >= 307 || request.method === 'HEAD' ? request.method : 'GET',
  }
}

/** The hops of one round, if a request comes back to its rule for ever. */
function loopFrom(
  start: GatewayRequest,
  first: Candidate,
  winnerOf: Winner,
  on: Implementation,
): Candidate[] | undefined {
  const hops = [first]
  for (let [request, hop] = [start, first]; hops.length <= MOST_HOPS; hops.push(hop)) {
    const next = follow(request, hop, on)
    const winner = next && winnerOf(next)
    // Nothing shows that a name leads here if only a route for all hosts takes it.
    if (!next || !winner || (next.host !== request.host && !winner.host)) return undefined
    ;[request, hop] = [next, winner]
  }
  const isOwn = ({ rule }: Candidate): boolean => rule === first.rule
  const back = hops.findIndex((hop, index) => index > 0 && isOwn(hop))
  return back > 0 && hops.slice(-MOST_HOPS / 2).some(isOwn) ? hops.slice(0, back + 1) : undefined
}

/** Among the routes with a prefix or an exact match above the path. Unlike all of a host's routes, these are few. */
function likelyWinner(own: GatewayRoute, gateway: Gateway, on: Implementation, cluster: ClusterView): Winner {
  return request => {
    const candidates = concat(placesTaking(gateway, request, cluster), place => {
      const scopes = scopesCovering(nameOf(place.owner), request.host)
      const others = concat(prefixesOf(request.path), key =>
        filedOnPath(
          own.kind,
          scopes,
          key,
          rank => request.headers.size + request.query.size > 0 || isBare(rank),
          cluster,
        ),
      )
      return concat(distinct([own, ...others]), route => candidatesIn(route, place, request, cluster))
    })
    return inTrialOrder(candidates, on)[0]
  }
}

function samplePaths({ path: { type, value } }: RouteMatch): string[] {
  if (type === 'RegularExpression') return [literalStart(value) || '/']
  return type === 'Exact' ? [value] : [value, `${withoutFinalSlash(value)}/page`]
}

function* trialsOf(route: GatewayRoute, rule: RouteRule, place: Attachment): Iterable<[GatewayRequest, Candidate]> {
  const { protocol, port } = place.listener
  for (const match of rule.matches) {
    // A proxy in front sets these anew for each request.
    if (match.headers.some(({ name }) => /forwarded|^cf-|^cloudfront-/.test(name))) continue
    const given = (list: RouteMatch['headers']): Map<string, string> =>
      new Map(list.map(({ name, value }) => [name, value]))
    const [method, headers, query] = [match.method ?? 'GET', given(match.headers), given(match.query)]
    for (const host of place.hosts) {
      const name = host.replace('*', ANY_LABEL) || ANY_LABEL
      for (const path of samplePaths(match))
        yield [
          { protocol, port, host: name, path, method, headers, query },
          { place, route, rule, match, host, isSure: true },
        ]
    }
  }
}

function faultOf(
  route: GatewayRoute,
  { protocol, path }: GatewayRequest,
  [first, ...rest]: readonly Candidate[],
): Fault | undefined {
  if (!first) return undefined
  const { rule, place, host, match } = first
  const via = rest.find(hop => hop.rule !== rule)
  const isHttpsAgain = !via && protocol === 'HTTPS' && redirectOf(rule)?.scheme === 'https' && !redirectOf(rule)?.path
  const url = printable(
    host
      ? `${protocol.toLowerCase()}://${host}${clip(path, 60)}`
      : `${clip(path, 60)} of a host that no other route takes`,
  )
  const through = via ? `, through ${via.route === route ? via.rule.field : `${via.route.kind} ${via.route.key}`},` : ''
  return {
    subject: `${host} ${match.path.value}`,
    field: rule.field,
    other: via && via.route !== route ? via.route : undefined,
    message: `The redirect of ${url} comes back${through} to this rule on ${describePlace(place)}, so browsers loop.`,
    fix: isHttpsAgain
      ? 'Attach the redirect to the HTTP listener only, with sectionName in parentRefs.'
      : 'Redirect to a URL that this rule does not match, narrow the match, or add a rule that serves the target.',
  }
}

function loopOf(route: GatewayRoute, rule: RouteRule, cluster: ClusterView): Fault | undefined {
  const seats = seatsOf(route, cluster)
  // HTTPS comes first: a loop there is the cause of the one that starts on HTTP.
  const isPlain = ({ listener }: Attachment): number => Number(listener.protocol !== 'HTTPS')
  const places = mapDefined(seats, ({ attachment, implementation }) => attachment && { attachment, implementation })
  let trials = 0
  for (const { attachment, implementation } of places.sort((a, b) => isPlain(a.attachment) - isPlain(b.attachment))) {
    const likely = likelyWinner(route, attachment.gateway, implementation, cluster)
    const certain: Winner = request => {
      const [winner] = candidatesFor(attachment.gateway, request, cluster, route)
      return winner?.isSure ? winner : undefined
    }
    for (const [request, first] of trialsOf(route, rule, attachment)) {
      if (++trials > MOST_TRIALS) return undefined
      const hops = loopFrom(request, first, likely, implementation) && loopFrom(request, first, certain, implementation)
      if (hops) return faultOf(route, request, hops)
    }
  }
  return places.length === 0 && seats.some(({ isMesh }) => !isMesh) ? toItself(rule) : undefined
}

/** Where the Gateway cannot be seen, only a redirect that changes nothing is known to loop. */
function toItself(rule: RouteRule): Fault | undefined {
  const redirect = redirectOf(rule)
  if (!redirect || (redirect.scheme ?? redirect.hostname ?? redirect.port) !== undefined) return undefined
  const match = rule.matches.find(
    found => !found.method && pathAfter(redirect, found, found.path.value) === found.path.value,
  )
  return (
    match && {
      subject: match.path.value,
      field: rule.field,
      message: `The redirect of ${printable(clip(match.path.value, 60))} leads to the same URL, so browsers loop.`,
      fix: 'Redirect to a URL that this rule does not match.',
    }
  )
}

export const TO_HTTPS = {
  filters: [{ type: 'RequestRedirect', requestRedirect: { scheme: 'https', statusCode: 301 } }],
}

export const redirectLoop = defineRule({
  id: 'gateway-redirect-loop',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: "A route's redirect leads back to the same rule.",
  why:
    'The route is Accepted, and browsers give up after some rounds. Most often a redirect to HTTPS has no sectionName, ' +
    'so it is on the HTTPS listener too. Another route can mend it by outranking the rule, so it only warns.',
  source: SPECIFICATION,
  examples: () => ({
    given: [gateway('infra/public', { listeners: [HTTP, HTTPS] })],
    bad: [example('shop/to-https', { rules: [TO_HTTPS] })],
    good: [example('shop/to-https', { parentRefs: [{ ...PUBLIC, sectionName: 'http' }], rules: [TO_HTTPS] })],
  }),
  wakesOn: { gatewayRoute: [hasFilters] },
  gatewayRoute: (route, cluster) =>
    mapDefined(route.spec.rules, rule => redirectOf(rule) && loopOf(route, rule, cluster)),
})
