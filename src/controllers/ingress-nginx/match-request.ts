import type { BoundIngress } from '../../model/controller.js'
import type { HttpRequest, Interception, Match, RequestMatches } from '../../model/request.js'
import type { Need } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { goBool, splitList, valueOf } from '../../toolkit/annotations/values.js'
import { redirectStatus, redirectTo, redirectToHttps, urlOf } from '../../toolkit/routing/outcomes.js'
import { hostMatches, underPrefix, withoutFinalSlash } from '../../toolkit/routing/requests.js'
import {
  annotatedRedirect,
  canaryNeeds,
  canaryShares,
  reachesCanary,
  rewriteRedirect,
  wwwRedirect,
} from '../../toolkit/shared/nginx-requests.js'
import { concat, groupBy } from '../../util/collections.js'
import { compareText, quote } from '../../util/text.js'
import { locationKey } from './claims.js'
import { guardState } from './installation/guards.js'
import { configServing } from './installation/workload.js'
import { isLoaded, refusal } from './loading.js'
import { byRank, CATCH_ALL_FIELD, locationsOf, withSlash, type Location } from './locations.js'
import { switchesOf } from './regex-mode.js'
import { canariesOn } from './rules/canary/attachment.js'
import { aliasesOf, hostsOf, wwwTwin } from './rules/hosts/names.js'
import { matchesRequest, patternsOf } from './rules/paths/patterns.js'
import { byAge, isOn, setting } from './settings.js'

const PLAIN_RANKING = 'An Exact path wins, then the longest prefix; of equal paths, that of the oldest Ingress.'
const REGEX_RANKING =
  'The host is in regex mode: every path is a case-blind, open-ended pattern, and the longest text is tried first.'

/** The Ingresses of each host, oldest first. */
type Servers = ReadonlyMap<string, readonly BoundIngress[]>

function serversOf(ingresses: readonly BoundIngress[]): Servers {
  const rows = concat(ingresses, bound => [...hostsOf(bound)].map(host => ({ host, bound })))
  return new Map([...groupBy(rows, ({ host }) => host)].map(([host, own]) => [host, own.map(({ bound }) => bound)]))
}

/** Names in the order in which nginx prefers them, each with its server. */
function serverNames(servers: Servers): (readonly [name: string, host: string])[] {
  const hosts = [...servers.keys()].sort(compareText)
  const aliases = hosts.flatMap(host => {
    const lists = (servers.get(host) ?? []).map(aliasesOf)
    return (lists.find(list => list.length > 0) ?? []).map(alias => [alias, host] as const)
  })
  return [...hosts.map(host => [host, host] as const), ...aliases]
}

function wildcardServer(host: string, names: ReturnType<typeof serverNames>): string | undefined {
  // A wildcard alias is nginx's own, of any depth. A wildcard rule becomes a pattern, which nginx tries later.
  const wildcards = names.filter(([name]) => name.startsWith('*.')).sort(([a], [b]) => b.length - a.length)
  const found =
    wildcards.find(([name, server]) => name !== server && hostMatches(name, host, 'any')) ??
    wildcards.find(([name]) => hostMatches(name, host, 'one-label'))
  return found?.[1]
}

function canaryCondition(bound: BoundIngress): string | undefined {
  const [header, cookie, weight] = ['by-header', 'by-cookie', 'weight'].map(name => setting(bound, `canary-${name}`))
  const value = setting(bound, 'canary-by-header-value') ?? setting(bound, 'canary-by-header-pattern') ?? 'always'
  const ways = [
    header && `header ${quote(header)} matches ${quote(value)}`,
    cookie && `cookie ${quote(cookie)} is "always"`,
    Number(weight) > 0 &&
      `it falls in the canary's ${Number(weight)} of ${Number(setting(bound, 'canary-weight-total')) || 100}`,
  ].filter(Boolean)
  return ways.length > 0 ? ways.join(', or ') : undefined
}

function toMatch({ bound, field, path, backend }: Location): Match {
  return { bound, field, backend, path: field === CATCH_ALL_FIELD ? undefined : path }
}

function canaryMatches(request: HttpRequest, winner: Location | undefined, cluster: ClusterView): Match[] {
  const [canary] = winner ? canariesOn(winner, cluster).sort((a, b) => byAge(a.bound.ingress, b.bound.ingress)) : []
  const condition = canary && canaryCondition(canary.bound)
  if (!winner || !condition) return []
  const own = (name: string): string | undefined => setting(canary.bound, name)
  const meets = reachesCanary(request, own)
  const shares = meets === undefined ? canaryShares(canary, winner, own) : undefined
  return [{ ...toMatch(canary), condition, meets, shares, isByChance: shares !== undefined }]
}

/** The oldest Ingress of a named host fills `/` with its defaultBackend, unless a path does. */
function fallbackOf(host: string, [oldest]: readonly BoundIngress[], locations: readonly Location[]): Location[] {
  const backend = oldest?.ingress.spec.defaultBackend
  if (!host || backend?.type !== 'service' || !oldest || locations.some(({ path, exact }) => path === '/' && !exact))
    return []
  return [{ bound: oldest, host, path: '/', exact: false, backend, field: CATCH_ALL_FIELD, position: 0 }]
}

function plainMatches(
  path: string,
  locations: readonly Location[],
): Pick<RequestMatches, 'doubt'> & { found: Location[] } {
  const takes = (location: Location): boolean => {
    if (location.exact) return location.path === path
    return location.path.endsWith('/') ? path.startsWith(location.path) : underPrefix(path, location.path)
  }
  const found = locations.filter(takes).sort((a, b) => Number(b.exact) - Number(a.exact) || byRank(a, b))
  const frozen = [...groupBy(locations, locationKey).values()].some(
    group => new Set(group.map(entry => entry.path)).size > 1,
  )
  if (frozen) return { found, doubt: 'The host has one location twice, so nginx still runs an older configuration.' }
  return { found }
}

function regexMatches(
  path: string,
  locations: readonly Location[],
): Pick<RequestMatches, 'doubt'> & { found: Location[] } {
  const exactPaths = new Set(locations.flatMap(location => (location.exact ? location.path : [])))
  const found: Location[] = []
  let doubt: string | undefined
  for (const location of [...locations].sort(byRank)) {
    // The default location stands in front of an Exact `/`.
    if (location.exact && location.path === '/') continue
    const results = patternsOf(location, exactPaths.has(location.path)).map(pattern => matchesRequest(pattern, path))
    if (results.includes(true)) found.push(location)
    else if (results.includes(undefined) && found.length === 0)
      doubt ??= `The pattern ${quote(location.path)} of ${location.bound.ingress.key} is tried earlier, and cannot be run here.`
  }
  return { found, doubt }
}

/** nginx itself adds the slash where a location ends in one, and none is the path as it was asked for. */
function slashRedirect(request: HttpRequest, locations: readonly Location[]): Interception | undefined {
  const path = withSlash(request.path)
  const has = (text: string): boolean => locations.some(location => location.path === text)
  if (!has(path) || has(request.path)) return undefined
  return redirectTo(request, 301, urlOf({ ...request, path }), `nginx redirects it to ${quote(path)}.`)
}

function httpsRedirect(
  request: HttpRequest,
  { bound, host, path }: Location,
  members: readonly BoundIngress[],
  cluster: ClusterView,
): Interception | undefined {
  const config = configServing(bound, cluster)
  const isSet = (name: string, stock: boolean): boolean =>
    valueOf(goBool, setting(bound, name)) ?? valueOf(goBool, config?.get(name)) ?? stock
  const hasTls = host !== '' && members.some(member => member.ingress.spec.tls.length > 0)
  const exempt = splitList(config?.get('no-tls-redirect-locations') ?? '/.well-known/acme-challenge')
  if (request.scheme !== 'http' || exempt.some(prefix => path.startsWith(prefix))) return undefined
  if (!isSet('force-ssl-redirect', false) && !(hasTls && isSet('ssl-redirect', true))) return undefined
  const isSure = config?.size || setting(bound, 'ssl-redirect') || isOn(bound, 'force-ssl-redirect')
  return redirectToHttps(
    isSet('preserve-trailing-slash', false) ? request : withoutLastSlash(request),
    redirectStatus(config?.get('http-redirect-code'), 308),
    `It is redirected to HTTPS${isSure ? '' : ', unless the ConfigMap of the controller turns ssl-redirect off'}.`,
  )
}

/** The controller's own redirects drop it. */
function withoutLastSlash(request: HttpRequest): HttpRequest {
  return request.query ? request : { ...request, path: withoutFinalSlash(request.path) || '/' }
}

function appRootRedirect(request: HttpRequest, members: readonly BoundIngress[]): Interception | undefined {
  const appRoot =
    request.path === '/' && members.map(bound => setting(bound, 'app-root')).find(text => text?.startsWith('/'))
  return appRoot ? redirectTo(request, 302, appRoot, `app-root redirects it to ${quote(appRoot)}.`) : undefined
}

/** These are nginx's own directives, so they come before the redirect to HTTPS, which is in Lua. */
function locationRedirect(request: HttpRequest, { bound, path }: Location): Interception | undefined {
  return (
    annotatedRedirect(
      request,
      name => setting(bound, name),
      () => bound.ingress.key,
    ) ?? rewriteRedirect(request, `(?i)${path}`, setting(bound, 'rewrite-target'))
  )
}

export function needs(bound: BoundIngress): Need[] {
  return canaryNeeds(name => setting(bound, name))
}

export function matchRequest(request: HttpRequest, all: readonly BoundIngress[], cluster: ClusterView): RequestMatches {
  const ingresses = all.filter(bound => isLoaded(bound, cluster) !== 'no').sort((a, b) => byAge(a.ingress, b.ingress))
  const servers = serversOf(ingresses)
  const names = serverNames(servers)
  const named = names.find(([name]) => name === request.host)?.[1]
  const twin = wwwTwin(request.host)
  const sender = named === undefined && servers.get(twin)?.find(bound => isOn(bound, 'from-to-www-redirect'))
  if (sender) {
    const status = redirectStatus(configServing(sender, cluster)?.get('http-redirect-code'), 308)
    return { matches: [], ranking: PLAIN_RANKING, ...wwwRedirect(withoutLastSlash(request), twin, status) }
  }

  const host = named ?? wildcardServer(request.host, names) ?? ''
  const members = servers.get(host) ?? []
  const written = ingresses.flatMap(locationsOf).filter(location => location.host === host)
  const locations = [...written, ...fallbackOf(host, members, written)]
  const passing = members.find(
    bound => isOn(bound, 'ssl-passthrough') && guardState('no-passthrough', bound, cluster) !== 'on',
  )
  if (passing && named && request.scheme === 'https') {
    return {
      matches: locations
        .filter(({ path }) => path === '/')
        .sort(byRank)
        .map(toMatch),
      ranking: `ssl-passthrough of ${passing.ingress.key} sends all TLS traffic of the host to the backend of "/".`,
      doubt:
        guardState('no-passthrough', passing, cluster) === 'off'
          ? undefined
          : 'Whether the controller enables passthrough cannot be seen.',
    }
  }

  const switches = members.flatMap(bound => switchesOf(bound).get(host) ?? [])
  const regex = switches.some(({ sure }) => sure)
  const { found, doubt } = (regex ? regexMatches : plainMatches)(request.path, locations)
  const ofMatching = [
    doubt,
    !regex && switches.length > 0 && 'A rewrite-target or use-regex may put the host in regex mode.',
    named === undefined &&
      names.some(([name]) => /^[~.]|\*$/.test(name)) &&
      'A server-alias with a pattern may take this host.',
  ].find(text => typeof text === 'string')
  const unloaded =
    found[0] && isLoaded(found[0].bound, cluster) === 'perhaps'
      ? `The controller may have discarded ${found[0].bound.ingress.key}. ${refusal(found[0].bound, cluster)?.evidence ?? ''}`.trim()
      : undefined
  return {
    matches: [...canaryMatches(request, found[0], cluster), ...found.map(toMatch)],
    ranking: regex ? REGEX_RANKING : PLAIN_RANKING,
    doubt: ofMatching ?? unloaded,
    isDoubtOfLoading: !ofMatching && unloaded !== undefined,
    unbackedStatus: 503,
    ...(appRootRedirect(request, members) ??
      (regex ? undefined : slashRedirect(request, locations)) ??
      (found[0] && (locationRedirect(request, found[0]) ?? httpsRedirect(request, found[0], members, cluster)))),
  }
}
