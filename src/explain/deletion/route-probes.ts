import type { HttpRequest } from '../../model/request.js'
import { kindIdOf, type Resource } from '../../model/resource.js'
import { asSeenIn, type Route, type RouteSet } from '../../model/route.js'
import { serviceKeyOf } from '../../toolkit/neighbours.js'
import { NOT_FOUND } from '../../toolkit/routing/outcomes.js'
import { hostMatches, underPrefix } from '../../toolkit/routing/requests.js'
import { compareRanks, concat, mapDefined } from '../../util/collections.js'
import { perRecord } from '../../util/memo.js'
import { compareText } from '../../util/text.js'
import type { ClusterSnapshot } from '../snapshot.js'
import { ByHost, hostsOf } from './hosts.js'
import { labelOf, requestsFor, type Answer, type Probe, type Reply } from './probe.js'

/** For any kind that has routes, where no more is known of how they are matched. */

export function routeSetOf(object: Resource, snapshot: ClusterSnapshot): RouteSet | undefined {
  const { store } = snapshot
  const kind = store.catalogue.kindOf(object)
  const set = kind.routesOf?.(kind.subjectOf(object, store))
  return set && asSeenIn(set, snapshot.around(set.object))
}

export const routeSetsIn = perRecord((snapshot: ClusterSnapshot): ByHost<RouteSet> => {
  const sets = mapDefined(snapshot.store.resources(), object => routeSetOf(object, snapshot))
  return new ByHost(sets, set => hostsOf(set, snapshot.around()))
})

function takes({ host, path }: Route, request: HttpRequest): boolean {
  if (!hostMatches(host, request.host, 'any') || path?.type === 'regex') return false
  if (!path) return true
  if (path.type === 'exact') return path.value === request.path
  return path.type === 'characters' ? request.path.startsWith(path.value) : underPrefix(request.path, path.value)
}

function rankOf({ host, path }: Route): number[] {
  return [
    Number(host !== '' && !host.startsWith('*')),
    host.length,
    Number(path?.type === 'exact'),
    path?.value.length ?? -1,
  ]
}

function answersOf({ object }: RouteSet, { backends }: Route, snapshot: ClusterSnapshot): Answer[] {
  const route = labelOf(object)
  if (backends.length === 0) return [{ route, outcome: undefined, fails: false }]
  return backends.map(backend => {
    const service = serviceKeyOf(object, backend)
    return snapshot.around().service(backend.namespace ?? object.namespace, backend.name) ||
      !snapshot.store.knows('Service')
      ? { route, outcome: { service }, fails: false }
      : { route, outcome: undefined, fails: true, because: `Service ${service} does not exist` }
  })
}

function ask(own: RouteSet, { field }: Route, request: HttpRequest, snapshot: ClusterSnapshot): Reply {
  const peers = routeSetsIn(snapshot)
    .near(request.host)
    .filter(({ object, attachedTo }) => kindIdOf(object) === kindIdOf(own.object) && attachedTo === own.attachedTo)
    .sort((a, b) => a.object.createdAt - b.object.createdAt || compareText(a.object.key, b.object.key))
  const matches = concat(peers, set => set.routes.filter(route => takes(route, request)).map(route => ({ set, route })))
  const [winner] = matches.sort((a, b) => compareRanks(rankOf(b.route), rankOf(a.route)))
  return {
    answers: winner
      ? answersOf(winner.set, winner.route, snapshot)
      : [{ outcome: NOT_FOUND, fails: true, because: 'no route matches' }],
    isMatched: matches.some(({ set, route }) => set.object === own.object && route.field === field),
    doubt: `What serves this ${own.object.kind} is not known, so the most specific and then the oldest route is taken to win.`,
  }
}

export function probesOfRoutes(set: RouteSet, snapshot: ClusterSnapshot): Probe[] {
  const { object, attachedTo } = set
  return set.routes.map(route => ({
    object,
    route,
    balancer: attachedTo || object.kind,
    samples: requestsFor(route, set.tlsGap?.(route, snapshot.around(object)) ? 'http' : 'https').map(
      ({ url, request }) => ({
        url,
        ask: state => ask(set, route, request, state),
      }),
    ),
  }))
}
