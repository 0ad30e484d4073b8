import type { BoundIngress } from '../../../model/controller.js'
import { isKind } from '../../../model/kind.js'
import type { OwnRouting, RoutingTable } from '../../../model/own-routing.js'
import type { AnyMatch, HttpRequest, RequestMatches, RouteMatch } from '../../../model/request.js'
import type { Reviewed } from '../../../model/resource.js'
import type { ClusterView } from '../../../model/view.js'
import { partAt, textAt, valueAt } from '../../../toolkit/hops/spec-values.js'
import { describeInstallation, installationsOf } from '../../../toolkit/installation/installations.js'
import { re2Pattern } from '../../../toolkit/regex/re2.js'
import { classBalancer } from '../../../toolkit/routing/bound.js'
import { redirectToHttps, urlOf, usualPort } from '../../../toolkit/routing/outcomes.js'
import { allHold, concat, distinct, distinctBy, mapDefined, NONE } from '../../../util/collections.js'
import { listOf, quote } from '../../../util/text.js'
import { CONTROLLER_ID, STOCK_CLASS, usesStockGateway } from '../installation.js'
import { matchRequest as matchIngresses } from '../match-request.js'
import { tlsEntryFor } from '../proxy.js'
import { gatewayKind, virtualServiceKind } from './kinds.js'
import { withPatterns } from './lookups.js'
import { conditionText, isCatchAll } from './matches.js'
import { proxiesOf, selectorText, selectsStockProxy, waysTo } from './proxies.js'
import {
  MESH,
  type Condition,
  type IstioGateway,
  type Match,
  type Server,
  type TextMatch,
  type VirtualService,
} from './records.js'
import { backendsOf, inCluster } from './route-set.js'
import { byAge, compareSeats, gatewaysOf, matchesOn, seatsOf, type Seat } from './seats.js'

const RANKING =
  'Istio picks the server and the most specific host. It tries Ingresses, then VirtualServices by the age of their Gateway and their own, with catch-alls last.'

/** The table of the Ingresses is named after istiod. */
function tablesOfGateway(gateway: IstioGateway, cluster: ClusterView): string[] {
  if (selectsStockProxy(gateway, cluster) && usesStockGateway(cluster) !== false) {
    const installations = installationsOf({ id: CONTROLLER_ID }, cluster)
    return installations.length > 0 ? installations.map(describeInstallation) : [classBalancer(STOCK_CLASS).label]
  }
  const proxies = proxiesOf(gateway, cluster).map(({ kind, key }) => `${kind} ${key}`)
  return proxies.length > 0 ? proxies : [`the pods with ${selectorText(gateway) || 'any labels'}`]
}

function passes(test: TextMatch | undefined, text: string | undefined): boolean | undefined {
  if (text === undefined || !test) return text !== undefined
  if (test.type === 'regex') return re2Pattern(test.value)?.matchesWhole(text)
  return test.type === 'exact' ? text === test.value : text.startsWith(test.value)
}

function meets({ on, name, test }: Condition, request: HttpRequest): boolean | undefined {
  if (on === 'source') return undefined
  if (on === 'authority') return passes(test, request.host)
  if (on === 'scheme' || on === 'method') return passes(test, request[on] ?? 'GET')
  if (on === 'query parameter') return passes(test, new URLSearchParams(request.query).get(name) ?? undefined)
  const holds = passes(test, request.headers?.get(name))
  return holds === undefined ? holds : holds === (on === 'header')
}

function takesPath({ path, ignoresCase }: Match, text: string): boolean | undefined {
  return ignoresCase ? passes({ ...path, value: path.value.toLowerCase() }, text.toLowerCase()) : passes(path, text)
}

type Row = readonly [object: VirtualService, match: Match]

/** A delegate's matches stand in the place of the root's entry, and are narrowed by its match. */
function rowsOf(seat: Seat, request: HttpRequest, cluster: ClusterView): Row[] {
  const { object, server } = seat
  if (server.protocol === 'tls' || server.protocol === 'tcp')
    return object.spec.matches
      .filter(({ entry, port = server.port }) => entry.protocol !== 'http' && port === server.port)
      .map(match => [object, match])
  const taking = (matches: readonly Match[]): Match[] =>
    matchesOn(seat, matches).filter(match => takesPath(match, request.path) !== false)
  return concat(taking(object.spec.matches), (root): Row[] => {
    const { delegate } = root.entry
    const leaf = delegate && cluster.find(virtualServiceKind, delegate.namespace, delegate.name)
    if (!leaf) return delegate && cluster.knows(virtualServiceKind.id) ? [] : [[object, root]]
    return taking(leaf.spec.matches).map(match => [
      leaf,
      {
        ...match,
        path: match.field === match.entry.field ? root.path : match.path,
        conditions: [...root.conditions, ...match.conditions],
      },
    ])
  })
}

function toRouteMatch([object, match]: Row, request: HttpRequest, cluster: ClusterView): RouteMatch[] {
  const { field, path, entry } = match
  // The URL alone settles these two.
  const isOfUrl = ({ on }: Condition): boolean => on === 'authority' || on === 'scheme'
  if (match.conditions.some(found => isOfUrl(found) && meets(found, request) === false)) return []
  const open = match.conditions.filter(found => !isOfUrl(found))
  const { status, redirect } = entry
  const scheme = redirect?.scheme || request.scheme
  const written = valueAt(partAt(object, entry.field), 'redirect')
  const derived = textAt(written, 'derivePort') === 'FROM_REQUEST_PORT' ? request.port : usualPort(scheme)
  const prefix = textAt(written, 'prefixRewrite')
  const moved = prefix
    ? prefix + request.path.slice(path.type === 'characters' ? path.value.length : Infinity)
    : redirect?.uri
  const location =
    redirect &&
    urlOf({
      scheme,
      port: Number(textAt(written, 'port')) || derived,
      host: redirect.authority || request.host,
      path: moved || request.path,
      query: moved?.includes('?') ? undefined : request.query,
    })
  const backends = backendsOf(match, object, cluster)
  const weightOf = (at: string): number => entry.destinations.find(found => found.field === at)?.weight ?? 0
  const isUntested = takesPath(match, request.path) === undefined
  return [
    {
      set: inCluster(object, cluster),
      field,
      path: path.value,
      backends,
      shares: backends.length > 1 ? backends.map(backend => ({ backend, weight: weightOf(backend.field) })) : undefined,
      condition: isUntested ? `its regex ${quote(path.value)}, which cannot be run here, matches` : conditionText(open),
      meets: isUntested ? undefined : allHold(open.map(found => meets(found, request))),
      answer: status === undefined ? undefined : { status, ...(location && { location }) },
    },
  ]
}

function hostsOf(listed: readonly { readonly host: string }[]): string[] {
  return listed.map(({ host }) => host || '*')
}

/** Plain servers of a port work as one. Of TLS servers the name picks one, and an Ingress's comes first. */
function entranceFor(
  request: HttpRequest,
  { ingresses, objects }: RoutingTable,
  cluster: ClusterView,
): [servers: Server[], ingresses: readonly BoundIngress[]] {
  const gateways = objects.filter(object => isKind(object, gatewayKind)).sort(byAge)
  const servers = concat(gateways, gateway =>
    gateway.spec.servers.filter(server =>
      [server, ...waysTo(server, gateway, cluster)].some(({ port }) => port === request.port),
    ),
  )
  const plain = servers.filter(({ protocol }) => protocol === 'http')
  if (plain.length > 0 || request.scheme === 'http') return [plain, request.port === 80 ? ingresses : NONE]
  const entries = request.port === 443 ? mapDefined(ingresses, bound => tlsEntryFor(bound, request.host)) : []
  for (const name of withPatterns(request.host)) {
    if (entries.some(({ hosts }) => hosts.includes(name) || (hosts.length === 0 && name === '*')))
      return [[], ingresses]
    const server = servers.find(({ hosts }) => hostsOf(hosts).includes(name))
    if (server) return [[server], NONE]
  }
  return [[], NONE]
}

function matchRequest(request: HttpRequest, table: RoutingTable, cluster: ClusterView): RequestMatches<AnyMatch> {
  const [servers, ingresses] = entranceFor(request, table, cluster)
  const services = table.objects.filter(object => isKind(object, virtualServiceKind))
  const seats = concat(services, object => seatsOf(object, cluster)).filter(({ server }) => servers.includes(server))
  const ofIngresses = concat(ingresses, ({ ingress }) => hostsOf(ingress.paths))
  const redirecting = request.scheme === 'http' ? servers.filter(({ redirects }) => redirects) : []
  const redirected = concat(redirecting, ({ hosts }) => hostsOf(hosts))
  const served = [...ofIngresses, ...redirected, ...hostsOf(seats)]
  const host = withPatterns(request.host).find(name => served.includes(name)) ?? ''
  const onHost = seats.filter(seat => seat.host === host).sort(compareSeats)
  const rows = distinctBy(
    concat(onHost, seat => rowsOf(seat, request, cluster)),
    ([, match]) => match,
  )
  const first = ofIngresses.includes(host) ? matchIngresses(request, ingresses).matches : []
  const inTurn = (isLast: boolean): AnyMatch[] => [
    ...first.filter(({ path = '' }) => /^\/?\*?$/.test(path) === isLast),
    ...concat(rows, row => (isCatchAll(row[1]) === isLast ? toRouteMatch(row, request, cluster) : NONE)),
  ]
  const isRedirected = redirected.includes(host) || onHost.some(({ server }) => redirecting.includes(server))
  return {
    matches: [...inTurn(false), ...inTurn(true)],
    ranking: RANKING,
    unbackedStatus: 503,
    ...(isRedirected && redirectToHttps(request, 301, "A Gateway's server for this host has httpsRedirect.")),
  }
}

function whyServed(object: Reviewed, cluster: ClusterView): string[] {
  if (isKind(object, gatewayKind)) {
    const proxies = proxiesOf(object, cluster).map(({ kind, key }) => `${kind} ${key}`)
    return [
      `Its selector ${quote(selectorText(object))} picks ${listOf(proxies) || 'no gateway pods that can be seen'}.`,
    ]
  }
  if (!isKind(object, virtualServiceKind)) return []
  if (object.spec.hosts.length === 0) return ['It has no hosts, so it is a delegate of other VirtualServices.']
  return object.spec.gateways.map(key => {
    if (key === MESH) return `Sidecars use it for ${listOf(object.spec.hosts.map(quote))}, which claims no public host.`
    const ports = seatsOf(object, cluster)
      .filter(({ gateway }) => gateway.key === key)
      .map(({ server }) => server.port)
    return ports.length > 0
      ? `Istio Gateway ${key} takes it on port ${listOf(distinct(ports))}.`
      : `No server of Istio Gateway ${quote(key)} can be seen to take it.`
  })
}

export const ownRouting: OwnRouting = {
  controller: CONTROLLER_ID,
  tablesOf(object, cluster) {
    const gateways = isKind(object, virtualServiceKind)
      ? gatewaysOf(object, cluster)
      : isKind(object, gatewayKind)
        ? [object]
        : NONE
    return distinct(concat(gateways, gateway => tablesOfGateway(gateway, cluster)))
  },
  whyServed,
  matchRequest,
}
