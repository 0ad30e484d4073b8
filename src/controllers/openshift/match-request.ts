import type { BoundIngress } from '../../model/controller.js'
import type { OwnRouting } from '../../model/own-routing.js'
import { kindIdOf, type Reviewed } from '../../model/resource.js'
import type { AnyMatch, HttpRequest, Match, RequestMatches } from '../../model/request.js'
import { asSeenIn } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { describeInstallation } from '../../toolkit/installation/installations.js'
import { classBalancer } from '../../toolkit/routing/bound.js'
import { wildcardFor } from '../../toolkit/routing/hosts.js'
import { redirectToHttps } from '../../toolkit/routing/outcomes.js'
import { underPrefix } from '../../toolkit/routing/requests.js'
import { concat, mapDefined, NONE } from '../../util/collections.js'
import { compareAge, excludeEachOther, matchedPath } from './admission.js'
import { entriesOf, entryOf, hostsOf, originOf, type Entry } from './entries.js'
import { CONTROLLER_ID, routersFor, routersOf, STOCK_CLASS, takes, type Router } from './installation.js'
import { routeNames, type OpenShiftRoute } from './kinds/route.js'
import { routesOf } from './route-set.js'

const UNAVAILABLE = 503

function admittedOf(entries: readonly Entry[], router: Router | undefined): Entry[] {
  const admitted: Entry[] = []
  for (const entry of entries.toSorted(compareAge)) {
    const bars = (older: Entry): boolean =>
      older.path === entry.path ||
      excludeEachOther(older, entry) ||
      (router?.isStrict !== false && older.object.namespace !== entry.object.namespace)
    if (!admitted.some(bars) && !(entry.host.startsWith('*') && router?.allowsWildcards === false)) admitted.push(entry)
  }
  return admitted.sort((a, b) => matchedPath(b).length - matchedPath(a).length)
}

function matchAmong<M>(
  request: HttpRequest,
  entries: readonly Entry[],
  router: Router | undefined,
  toMatch: (entry: Entry) => M | undefined,
): RequestMatches<M> {
  const byHost = [request.host, wildcardFor(request.host)].map(host => entries.filter(entry => entry.host === host))
  const fits = ({ path }: Entry): boolean =>
    path.endsWith('/') ? request.path.startsWith(path) : underPrefix(request.path, path)
  const fitting = concat(byHost, ofHost => admittedOf(ofHost, router)).filter(fits)
  const served = fitting.filter(({ tls }) => (request.scheme === 'https' ? tls : !tls || tls.insecure === 'Allow'))
  const refused = byHost.flat().filter(entry => fits(entry) && !fitting.includes(entry))
  const isShared = byHost.some(ofHost => new Set(ofHost.map(({ object }) => object.namespace)).size > 1)
  const [first] = served
  const tied = served.filter(entry => entry.host === first?.host && matchedPath(entry) === matchedPath(first))
  const matchOf = (entry: Entry): M | undefined => {
    const match = toMatch(entry)
    return match && { ...match, isTied: tied.includes(entry) }
  }
  const routing = {
    matches: mapDefined(first ? [...served, ...refused] : NONE, matchOf),
    ranking:
      'Of the Routes that the router admits, oldest first, a host comes before a wildcard, then the longest path.',
    doubt:
      tied.length > 1
        ? 'Two routes match the same requests, and either may get them.'
        : isShared && router?.isStrict === undefined
          ? 'This assumes that the router gives a host to one namespace, as it does by default.'
          : undefined,
    unbackedStatus: UNAVAILABLE,
  }
  const closest = fitting[0] ?? refused[0]
  if (!closest) return routing
  const name = `${closest.object.kind} ${closest.object.key}`
  if (request.scheme === 'http' && fitting[0]?.tls?.insecure === 'Redirect') {
    const redirect = redirectToHttps(request, 302, `${name} redirects plain requests to HTTPS.`)
    return { ...routing, matches: mapDefined([closest], toMatch), ...redirect }
  }
  if (first) return routing
  const why =
    fitting.length > 0 ? `is not served over ${request.scheme.toUpperCase()}` : 'is not admitted by the router'
  return { ...routing, intercepted: `${name} matches, but ${why}.`, answer: { status: UNAVAILABLE } }
}

function entriesOfAll(ingresses: readonly BoundIngress[]): Entry[] {
  return concat(ingresses, bound => [...entriesOf(bound).values()].flat())
}

function ingressMatch({ bound, field, path, backends: [backend] }: Entry): Match | undefined {
  return bound && backend && { bound, field, path, backend }
}

export function matchRequest(
  request: HttpRequest,
  ingresses: readonly BoundIngress[],
  cluster: ClusterView,
): RequestMatches {
  const router = routersOf(cluster).find(found =>
    ingresses.every(({ ingress }) => takes(found, ingress, cluster) !== false),
  )
  return matchAmong(request, entriesOfAll(ingresses), router, ingressMatch)
}

export function isRoute(object: Reviewed): object is OpenShiftRoute {
  return kindIdOf(object) === routeNames.id
}

function tableOf(router: Router | undefined): string {
  if (router?.installation) return describeInstallation(router.installation)
  return classBalancer(router?.className ?? STOCK_CLASS).label
}

export const ownRouting: OwnRouting = {
  controller: CONTROLLER_ID,
  tablesOf: (object, cluster) =>
    routersOf(cluster).length > 0 ? routersFor(object, cluster).map(tableOf) : [tableOf(undefined)],
  whyServed(object, cluster) {
    const origin = isRoute(object) ? originOf(object, cluster) : undefined
    const why = routersOf(cluster).map(router => {
      const isTaken = takes(router, object, cluster)
      return `${router.title} ${isTaken ? 'selects' : isTaken === false ? 'does not select' : 'may select'} it.`
    })
    return [
      ...(origin ? [`It was made from Ingress ${origin.ingress.key}, which is reviewed in its place.`] : []),
      ...(why.length > 0 ? why : ['No router is visible. By default one takes every Route.']),
    ]
  },
  matchRequest(request, { label, ingresses, objects }, cluster) {
    const routes = objects.filter(isRoute).filter(route => !originOf(route, cluster))
    const entries = concat(routes, route => hostsOf(route, cluster).map(host => entryOf(route, host)))
    const router = routersOf(cluster).find(found => tableOf(found) === label)
    return matchAmong<AnyMatch>(request, [...entries, ...entriesOfAll(ingresses)], router, entry => {
      const { object, field, path, backends } = entry
      if (object.kind === 'Ingress') return ingressMatch(entry)
      const shares =
        backends.length > 1 ? object.spec.backends.map(backend => ({ backend, weight: backend.weight })) : undefined
      return { set: asSeenIn(routesOf(object), cluster), field, path: path || '/', backends, shares }
    })
  },
}
