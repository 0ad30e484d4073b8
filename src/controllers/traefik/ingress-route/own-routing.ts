import type { OwnRouting } from '../../../model/own-routing.js'
import type { HttpRequest, RouteMatch } from '../../../model/request.js'
import type { ClusterView } from '../../../model/view.js'
import { describeInstallation } from '../../../toolkit/installation/installations.js'
import { isBefore } from '../../../toolkit/installation/releases.js'
import { agreedMatches } from '../../../toolkit/shared/traefik-routers.js'
import { optionsOf } from '../../../toolkit/shared/traefik-options.js'
import { allHold, anyHolds, concat, distinct, mapDefined } from '../../../util/collections.js'
import type { Setup } from '../installation/setup.js'
import { hears, readingsOf, routeOn, type Contender } from '../match-request.js'
import { CONTROLLER_ID, STOCK_CLASS } from '../names.js'
import { valueOf, type Alternative } from './match/alternatives.js'
import { holds, type Reading } from './match/evaluate.js'
import type { Term } from './match/parse.js'
import { GROUP, isIngressRoute, type IngressRoute, type Target } from './records.js'
import { backendsOf, lacksTraefikService, portOf, referencesIn, sharesOf } from './references.js'
import { describeConditions, routeSetIn } from './route-set.js'
import { entryRoutersOf, listeningOf, type EntryRouter } from './routers.js'
import {
  barredIn,
  classOf,
  CRD_PROVIDER,
  isSeen,
  readsAsV2,
  refusalIn,
  setupFor,
  setupsTaking,
  traefiksIn,
  whyLeftOut,
} from './serving.js'

const RANKING =
  'Traefik tries the highest priority first, among IngressRoutes and Ingresses alike; without one, the priority is the length of the rule.'

function isLoadable(route: IngressRoute, target: Target, setup: Setup, cluster: ClusterView): boolean {
  const { isService, name, namespace = route.namespace, port } = target
  if (!isService) return true
  const service = cluster.service(namespace, name)
  if (port === undefined || !service) return port !== undefined && !cluster.knows('Service')
  const allowsExternal = optionsOf(setup.installation).isOn(`${CRD_PROVIDER}.allowexternalnameservices`)
  return portOf(service, port) !== undefined && (service.spec.type !== 'ExternalName' || allowsExternal !== false)
}

/** The provider leaves out an entry whose Service it cannot load, and keeps the last of one rule. The rest fail later. */
function loadedRouters(route: IngressRoute, setup: Setup, cluster: ClusterView): EntryRouter[] {
  const provided = entryRoutersOf(route).filter(
    ({ entry }) =>
      barredIn(route, entry, setup).length === 0 && entry.services.every(one => isLoadable(route, one, setup, cluster)),
  )
  return [...new Map(provided.map(router => [router.entry.match, router])).values()].filter(
    router =>
      !refusalIn(router, readsAsV2(route, router.entry, setup) ?? false) &&
      !router.entry.services.some(named => lacksTraefikService(route, named, cluster)),
  )
}

/** What is left to ask of a request once its host and path are known. Nothing, where those rule it out. */
function openTerms(alternative: Alternative, request: HttpRequest, reading: Reading): Term[] | undefined {
  const { host, hostPattern, path, others } = alternative
  const named = host ? { name: 'Host', values: [host], negated: false } : hostPattern
  const terms = [...mapDefined([named, path], term => term), ...others]
  const results = terms.map(term => (/^(Host|Path)/.test(term.name) ? holds(term, request, reading) : undefined))
  return results.includes(false) ? undefined : terms.filter((_, index) => results[index] === undefined)
}

function contendersOf(
  route: IngressRoute,
  request: HttpRequest,
  setup: Setup,
  cluster: ClusterView,
): Contender<RouteMatch>[] {
  const heard = !route.spec.hasParents && hears(listeningOf(route), request, setup)
  return mapDefined(heard ? loadedRouters(route, setup, cluster) : [], ({ entry, alternatives, priority }) => {
    const reading = { isV2: readsAsV2(route, entry, setup) ?? false, hasWildcards: !isBefore(setup.release, '3.7') }
    const possible = mapDefined(alternatives, alternative => {
      const others = openTerms(alternative, request, reading)
      return others && { path: valueOf(alternative.path) || '/', others }
    })
    const sure = possible.find(({ others }) => others.length === 0)
    const path = (sure ?? possible[0])?.path
    if (path === undefined) return undefined
    const needs = sure ? '' : distinct(mapDefined(possible, describeConditions)).join(' or ')
    const fits = anyHolds(possible.map(({ others }) => allHold(others.map(term => holds(term, request, reading)))))
    const condition = [heard === true ? '' : heard, needs].filter(Boolean).join(' and ') || undefined
    const meets = condition ? allHold([fits, heard === true || undefined]) : undefined
    const backends = backendsOf(route, entry, cluster)
    const shares = sharesOf(route, entry, cluster)
    const match = { set: routeSetIn(route, cluster), field: entry.field, path, backends, shares, condition, meets }
    const doubt =
      entry.services.length === 0
        ? `IngressRoute ${route.key} ${entry.field} has no service. IngressRoutes that name it in parentRefs are not followed.`
        : undefined
    return {
      match,
      priority,
      middlewares: referencesIn(route, entry),
      name: `IngressRoute ${route.key} ${entry.field}`,
      doubt,
    }
  })
}

export const ownRouting: OwnRouting = {
  controller: CONTROLLER_ID,
  tablesOf: (object, cluster) =>
    isIngressRoute(object)
      ? setupsTaking(object, cluster).map(({ installation }) =>
          installation ? describeInstallation(installation) : `class ${classOf(object) || STOCK_CLASS}`,
        )
      : [],
  whyServed(object, cluster) {
    const all = traefiksIn(cluster)
    if (all.length === 0 || !isIngressRoute(object))
      return ['Only Traefik reads IngressRoutes, and no workload of it is visible.']
    return all.map(found => {
      const takes = isSeen(setupFor(found)) ? 'takes it' : 'may take it; its settings cannot be seen'
      return `${describeInstallation(found)} ${whyLeftOut(object, found) ?? takes}.`
    })
  },
  matchRequest(request, { label, ingresses, objects }, cluster) {
    const all = objects.filter(isIngressRoute)
    const moved = new Set(all.filter(({ apiGroup }) => apiGroup === GROUP).map(({ key }) => key))
    const routes = all.filter(({ apiGroup, key }) => apiGroup === GROUP || !moved.has(key))
    const installation = traefiksIn(cluster).find(found => describeInstallation(found) === label)
    const readings = readingsOf(setupFor(installation)).map(setup => {
      const more = concat(routes, route => contendersOf(route, request, setup, cluster))
      return { ...routeOn(request, ingresses, setup, cluster, more), ranking: RANKING }
    })
    return agreedMatches(request, readings, RANKING)
  },
}
