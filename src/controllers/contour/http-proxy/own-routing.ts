import { isKind } from '../../../model/kind.js'
import type { OwnRouting, RoutingTable } from '../../../model/own-routing.js'
import type { ServiceBackend } from '../../../model/records.js'
import type { AnyMatch, HttpRequest, RequestMatches, RouteMatch, WeightedBackend } from '../../../model/request.js'
import type { ClusterView } from '../../../model/view.js'
import { itemsAt, partAt, textAt, valueAt } from '../../../toolkit/hops/spec-values.js'
import { describeInstallation, installationsOf } from '../../../toolkit/installation/installations.js'
import { classBalancer } from '../../../toolkit/routing/bound.js'
import { NOT_FOUND, redirectToHttps, urlOf, usualPort } from '../../../toolkit/routing/outcomes.js'
import { allHold, distinct, mapDefined } from '../../../util/collections.js'
import { listOf, quote } from '../../../util/text.js'
import { redirectsToHttps } from '../annotations.js'
import { compareRoutes, listeningRoutes, matchAmong, RANKING, takesPath, virtualHostFor } from '../match-request.js'
import { describeConditions, holdsFor, join, pathText, type Joined } from './conditions.js'
import { storedProxies } from './decode.js'
import { isRoot, type HttpProxy, type Root } from './records.js'
import { routesOf, setUnder } from './route-set.js'
import { rootProblem } from './rules/invalid-root.js'
import { classOf, CONTOUR, installationsTaking } from './serving.js'
import { hasHttpsRoutes, mountsOf, routeProblem, treeOf, upgradesToHttps, type Placed } from './tree.js'

const CUT = 'There are too many includes to follow them all.'

interface Candidate extends Joined {
  readonly match: AnyMatch
  /** The key of the object that sends its plain requests to HTTPS. */
  readonly upgradedBy?: string | undefined
}

function conditionsOf(joined: Joined, request: HttpRequest): Pick<RouteMatch, 'path' | 'condition' | 'meets'> {
  const condition = describeConditions(joined)
  return {
    path: joined.value,
    condition,
    meets: condition ? allHold(joined.values.map(one => holdsFor(request, one))) : undefined,
  }
}

/** A mirror gets no share. Without any weight, all get the same. */
function sharesOf(proxy: HttpProxy, backends: readonly ServiceBackend[]): WeightedBackend[] | undefined {
  const shares = mapDefined(backends, backend => {
    const [, field = '', index] = /^(.*)\.services\[(\d+)\]$/.exec(backend.field) ?? []
    const written = itemsAt(partAt(proxy, field), 'services')[Number(index)]
    return valueAt(written, 'mirror') ? undefined : { backend, weight: Number(textAt(written, 'weight')) }
  })
  if (backends.length < 2) return undefined
  return shares.some(({ weight }) => weight > 0) ? shares : shares.map(({ backend }) => ({ backend, weight: 1 }))
}

/** Only the commands that keep the whole spec can tell it. */
function locationOf({ proxy, route, kind, value }: Placed, request: HttpRequest): { location: string } | undefined {
  const policy = valueAt(partAt(proxy, route.field), 'requestRedirectPolicy')
  if (!policy) return undefined
  const [scheme, prefix] = [textAt(policy, 'scheme') || request.scheme, textAt(policy, 'prefix')]
  const rest = kind === 'characters' ? request.path.slice(value.length) : ''
  const path = textAt(policy, 'path') || (prefix ? prefix + rest : request.path)
  const port = Number(textAt(policy, 'port')) || usualPort(scheme)
  return {
    location: urlOf({ scheme, host: textAt(policy, 'hostname') || request.host, port, path, query: request.query }),
  }
}

function toCandidate(found: Placed, request: HttpRequest, cluster: ClusterView): Candidate {
  const { proxy, mount, route } = found
  const { field, status } = route
  // Contour leaves out a Service that is missing, and shares its requests among the rest.
  const present = route.backends.filter(({ name }) => cluster.service(proxy.namespace, name))
  const backends = present.length > 0 ? present : route.backends
  const match = {
    ...conditionsOf(found, request),
    set: setUnder(proxy, [mount]),
    field,
    backends,
    shares: sharesOf(proxy, backends),
    answer: status ? { status, ...locationOf(found, request) } : undefined,
  }
  return { ...found, match, upgradedBy: upgradesToHttps(found) ? mount.root.key : undefined }
}

/** Those of the root that may take the request, the last built first. */
function candidatesOf(
  root: Root,
  request: HttpRequest,
  cluster: ClusterView,
): { candidates: Candidate[]; doubt: string | undefined } {
  const { routes, broken, isCut } = treeOf(root, cluster, [request.path])
  const isTcp = request.scheme === 'https' && !hasHttpsRoutes(root)
  const unseen = broken.find(
    ({ include }) => !cluster.knows(storedProxies.id) && !cluster.find(storedProxies, include.namespace, include.name),
  )
  // The 502 stands at the include's own conditions, without those above it.
  const failing = broken
    .filter(({ include: { paths, values } }) => !isTcp && !unseen && paths.length + values.length > 0)
    .map(({ proxy, include }) => {
      const joined = join([include])
      return {
        ...joined,
        match: {
          ...conditionsOf(joined, request),
          set: routesOf(proxy),
          field: include.field,
          backends: [],
          answer: { status: 502 },
        },
      }
    })
  const working = routes.filter(found => found.route.isTcp === isTcp && takesPath(found, request.path) !== false)
  return {
    candidates: [...failing, ...working.map(found => toCandidate(found, request, cluster))].reverse(),
    doubt: isCut ? CUT : unseen && `HTTPProxy ${unseen.include.key} is included here, and cannot be seen.`,
  }
}

function compareConditions({ values: a }: Joined, { values: b }: Joined): number {
  const more = (counts: (value: Joined['values'][number]) => boolean): number =>
    b.filter(counts).length - a.filter(counts).length
  return more(({ name }) => name === ':method') || more(({ on }) => on === 'header') || b.length - a.length
}

function whyInvalid([root, ...others]: readonly Root[], cluster: ClusterView): string | undefined {
  if (!root) return undefined
  if (others.length > 0)
    return `HTTPProxies ${listOf([root, ...others].map(({ key }) => key).sort())} are roots for one fqdn, so Contour serves none of them.`
  const problem = rootProblem(root, cluster) ?? root.spec.routes.map(routeProblem).find(Boolean)
  return problem && `HTTPProxy ${root.key} is invalid. ${problem.text}.`
}

function matchRequest(
  request: HttpRequest,
  { ingresses, objects }: RoutingTable,
  cluster: ClusterView,
): RequestMatches<AnyMatch> {
  const roots = objects.filter(object => isKind(object, storedProxies)).filter(isRoot)
  const rootsOf = (host: string | undefined): Root[] => roots.filter(({ spec }) => spec.virtualHost.fqdn === host)
  const fqdnsOf = (some: readonly Root[]): string[] => some.map(({ spec }) => spec.virtualHost.fqdn)
  const near = rootsOf(virtualHostFor(fqdnsOf(roots), request.host))
  const invalid = whyInvalid(near, cluster)
  const listening = invalid ? [] : near.filter(({ spec }) => request.scheme === 'http' || spec.virtualHost.tls)
  const paths = listeningRoutes(request, ingresses, cluster)
  const host = virtualHostFor([...fqdnsOf(listening), ...paths.map(({ source }) => source.host)], request.host)
  const root = listening.find(({ spec }) => spec.virtualHost.fqdn === host)
  const { routes, ...ofIngresses } = matchAmong(
    request,
    paths.filter(({ source }) => source.host === host),
  )
  if (!root) {
    if (routes.length > 0 || !near[0]) return ofIngresses
    const plain = { intercepted: `HTTPProxy ${near[0].key} has no tls, so Envoy ends the handshake.` }
    return {
      ...ofIngresses,
      ...(invalid ? { intercepted: invalid, answer: request.scheme === 'http' ? NOT_FOUND : undefined } : plain),
    }
  }

  const { candidates, doubt } = candidatesOf(root, request, cluster)
  const all: Candidate[] = [
    ...candidates,
    ...routes.map(({ kind, value, match }) => ({
      kind,
      value,
      values: [],
      match,
      upgradedBy: redirectsToHttps(match.bound.ingress) ? match.bound.ingress.key : undefined,
    })),
  ]
  const ranked = all
    .filter(found => takesPath(found, request.path))
    .sort((a, b) => compareRoutes(a, b) || compareConditions(a, b))
  const untested = candidates.find(found => takesPath(found, request.path) === undefined)
  const upgradedBy =
    request.scheme === 'http' && ranked.find(({ match }) => !match.condition || match.meets)?.upgradedBy
  return {
    matches: ranked.map(({ match }) => match),
    ranking: `${RANKING} Of equal paths, more conditions win, and then an HTTPProxy over an Ingress.`,
    doubt:
      doubt ??
      (untested && `The regex ${quote(untested.value)} cannot be run here.`) ??
      (ranked[0] && 'bound' in ranked[0].match ? ofIngresses.doubt : undefined),
    unbackedStatus: 503,
    ...(upgradedBy && redirectToHttps(request, 301, `${upgradedBy} asks for TLS, so Envoy redirects to HTTPS.`)),
  }
}

function tablesOf(proxy: HttpProxy, cluster: ClusterView): string[] {
  const own = classOf(proxy)
  if (installationsOf(CONTOUR, cluster).length > 0) return installationsTaking(own, cluster).map(describeInstallation)
  return [classBalancer(own.className || 'contour').label]
}

function whyServed(proxy: HttpProxy, cluster: ClusterView): string[] {
  const { className } = classOf(proxy)
  const { mounts, isCut } = mountsOf(proxy, cluster)
  const named = className
    ? `Its class is ${quote(className)}.`
    : 'It has no class, which a Contour without --ingress-class-name takes.'
  const place = isRoot(proxy)
    ? [`It is the root of ${proxy.spec.virtualHost.fqdn}.`]
    : mounts.map(
        ({ root, through }) => `Root ${root.key} includes it at ${root.spec.virtualHost.fqdn}${pathText(through)}.`,
      )
  return distinct([
    named,
    ...(tablesOf(proxy, cluster).length > 0 ? [] : ['No visible Contour takes that class in this namespace.']),
    ...(place.length > 0 ? place : ['No visible root includes it, so it serves nothing yet.']),
    ...proxy.spec.includes.map(include => `It includes ${include.key} at ${pathText([include]) || '/'}.`),
    ...(isCut ? [CUT] : []),
  ])
}

export const ownRouting: OwnRouting = {
  controller: CONTOUR.id,
  tablesOf: (object, cluster) => (isKind(object, storedProxies) ? tablesOf(object, cluster) : []),
  whyServed: (object, cluster) => (isKind(object, storedProxies) ? whyServed(object, cluster) : []),
  matchRequest,
}
