import type { BoundIngress } from '../../model/controller.js'
import type { HttpRequest, Match, RequestMatches } from '../../model/request.js'
import type { ClusterView } from '../../model/view.js'
import { re2Pattern } from '../../toolkit/regex/re2.js'
import { redirectToHttps } from '../../toolkit/routing/outcomes.js'
import { findServicePort } from '../../toolkit/routing/ports.js'
import { hostMatches, underPrefix } from '../../toolkit/routing/requests.js'
import { distinctBy } from '../../util/collections.js'
import { compareText, quote } from '../../util/text.js'
import { onHttpListener, redirectsToHttps } from './annotations.js'
import { refusesExternalNames } from './installation/workload.js'
import { isDefaultBackend, routesOf, tlsHostsOf, type ContourPath } from './paths.js'

export const RANKING =
  'Contour picks the most specific host, then tries exact paths, regexes and prefixes, the longer first.'
const ORDER = { exact: 0, regex: 1, segments: 2, characters: 2 }

type Ranked = Pick<ContourPath, 'kind' | 'value'>

interface Route extends ContourPath {
  readonly bound: BoundIngress
}

/** A path whose backend does not resolve is left out, so a shorter one gets its requests. */
function resolves({ bound, source: { backend } }: Route, cluster: ClusterView): boolean {
  const service = cluster.service(bound.ingress.namespace, backend.name)
  if (!service || backend.type !== 'service') return !cluster.knows('Service')
  if (service.spec.type === 'ExternalName' && refusesExternalNames(bound, cluster)) return false
  return findServicePort(service, backend.port) !== undefined
}

export function takesPath({ kind, value }: Ranked, path: string): boolean | undefined {
  if (kind === 'regex') return re2Pattern(value)?.matchesWhole(path)
  if (kind === 'segments') return underPrefix(path, value)
  return kind === 'exact' ? path === value : path.startsWith(value)
}

export function compareRoutes(a: Ranked, b: Ranked): number {
  return (
    ORDER[a.kind] - ORDER[b.kind] ||
    b.value.length - a.value.length ||
    compareText(b.value, a.value) ||
    Number(b.kind === 'segments') - Number(a.kind === 'segments')
  )
}

/** Envoy settles on one virtual host, and does not look further if none of its routes matches. */
export function virtualHostFor(names: readonly string[], host: string): string | undefined {
  const hosts = names.filter(name => hostMatches(name, host, 'any'))
  const chosen = hosts.includes(host) ? host : hosts.sort((a, b) => b.length - a.length)[0]
  return chosen !== undefined && hostMatches(chosen, host, 'one-label') ? chosen : undefined
}

export function listeningRoutes(
  request: HttpRequest,
  ingresses: readonly BoundIngress[],
  cluster: ClusterView,
): Route[] {
  const secured = new Set(ingresses.flatMap(({ ingress }) => [...tlsHostsOf(ingress)]))
  return ingresses
    .flatMap(bound => routesOf(bound.ingress).map(path => ({ ...path, bound })))
    .filter(({ bound, source }) =>
      request.scheme === 'http' ? onHttpListener(bound.ingress) : secured.has(source.host),
    )
    .filter(found => resolves(found, cluster))
}

function toMatch({ bound, source }: Route, isTied: boolean): Match {
  const { field, backend, path } = source
  return { bound, field, backend, path: isDefaultBackend(source) ? undefined : path, isTied }
}

/** Among the routes of one virtual host. `routes` are the matches with their ranks. */
export function matchAmong(
  request: HttpRequest,
  ofHost: readonly Route[],
): RequestMatches & { readonly routes: readonly (Ranked & { readonly match: Match })[] } {
  // Of equal paths in one Ingress, the last stays.
  const routes = ofHost.toReversed().sort(compareRoutes)
  const matches = routes.filter(found => takesPath(found, request.path))
  const untested = routes.find(found => takesPath(found, request.path) === undefined)
  const [first] = matches
  const best = matches.filter(found => first && compareRoutes(first, found) === 0)
  const tied = new Set(distinctBy(best, ({ bound }) => bound))
  const redirected = first && request.scheme === 'http' && redirectsToHttps(first.bound.ingress)
  return {
    matches: matches.map(found => toMatch(found, tied.has(found))),
    routes: matches.map(found => ({ kind: found.kind, value: found.value, match: toMatch(found, tied.has(found)) })),
    ranking: RANKING,
    doubt:
      tied.size > 1
        ? 'Two Ingresses have this route, and Contour may change over whenever it rebuilds.'
        : untested && `The regex ${quote(untested.value)} of ${untested.bound.ingress.key} cannot be run here.`,
    ...(redirected &&
      redirectToHttps(request, 301, `${first.bound.ingress.key} has force-ssl-redirect, so Envoy redirects to HTTPS.`)),
  }
}

export function matchRequest(
  request: HttpRequest,
  ingresses: readonly BoundIngress[],
  cluster: ClusterView,
): RequestMatches {
  const routes = listeningRoutes(request, ingresses, cluster)
  const host = virtualHostFor(
    routes.map(({ source }) => source.host),
    request.host,
  )
  return matchAmong(
    request,
    routes.filter(({ source }) => source.host === host),
  )
}
