import { effectivePolicyOf } from '../../engine/effective-policy.js'
import { RuleRunner } from '../../engine/run-rules.js'
import { routesOfIngress } from '../../kinds/ingress/routes.js'
import type { BoundIngress, Controller } from '../../model/controller.js'
import { eachSubject } from '../../model/kind.js'
import { ownRoutingOf } from '../../model/own-routing.js'
import type { Ingress } from '../../model/records.js'
import type { AnyMatch, HttpRequest, RequestMatches } from '../../model/request.js'
import type { Resource, Reviewed } from '../../model/resource.js'
import type { Route, RouteSet } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { hopsOf } from '../../toolkit/hops/request-path.js'
import { serviceKeyOf } from '../../toolkit/neighbours.js'
import { balancerOf } from '../../toolkit/routing/bound.js'
import { NOT_FOUND } from '../../toolkit/routing/outcomes.js'
import { concat, distinct, groupBy, NONE } from '../../util/collections.js'
import { perRecord } from '../../util/memo.js'
import { listOf } from '../../util/text.js'
import type { ClusterSnapshot } from '../snapshot.js'
import { asRouteMatch, matchIn, routingTables, tablesOf, type Table } from '../tables.js'
import { outcomeOf } from '../url.js'
import { ByHost, hostsOf } from './hosts.js'
import { isError, labelOf, noAnswer, requestsFor, type Answer, type Probe, type Reply } from './probe.js'

/** The Ingresses that no controller takes, and why. What the policy says of those rules changes nothing there. */
export const unclaimedIn = perRecord((snapshot: ClusterSnapshot): ReadonlyMap<Resource, string> => {
  const policy = effectivePolicyOf({ namespace: '', name: '' }, { now: 0 }, snapshot.around())
  const runner = new RuleRunner(snapshot.store, { ...policy, levels: new Map() })
  const faults = concat(snapshot.ingresses, ({ ingress }) =>
    runner.version(ingress, { isAudit: true }, rule => rule.leavesUnserved === true),
  )
  return new Map(faults.map(({ object, message }) => [object, message]))
})

function tableKey({ controller }: Pick<BoundIngress, 'controller'>, table: string): string {
  return `${controller.title}, ${table}`
}

/** The routing tables, each with the Ingresses that are served in it. */
const tablesIn = perRecord((snapshot: ClusterSnapshot): ReadonlyMap<string, ByHost<BoundIngress>> => {
  const served = snapshot.ingresses.filter(({ ingress }) => !unclaimedIn(snapshot).has(ingress))
  const rows = concat(served, bound => tablesOf(bound, snapshot).map(table => ({ key: tableKey(bound, table), bound })))
  const hosts = (bound: BoundIngress): string[] => hostsOf(routesOfIngress(bound), snapshot.around())
  const tables = [...groupBy(rows, ({ key }) => key)]
  return new Map(
    tables.map(([key, members]) => [
      key,
      new ByHost(
        members.map(({ bound }) => bound),
        hosts,
      ),
    ]),
  )
})

/** Those that have objects of a controller's own kinds too. */
const mixedTablesIn = perRecord(
  (snapshot: ClusterSnapshot): ReadonlyMap<string, Table> =>
    new Map(
      routingTables(snapshot)
        .filter(({ ownRouting }) => ownRouting)
        .map(table => [tableKey(table, table.label), table]),
    ),
)

/** A cloud's load balancer goes with its last Ingress. */
export function hasBalancer(bound: BoundIngress, snapshot: ClusterSnapshot): boolean {
  return tablesIn(snapshot).has(tableKey(bound, balancerOf(bound).label))
}

function answerOf(match: AnyMatch, routing: RequestMatches<AnyMatch>, snapshot: ClusterSnapshot): Answer {
  const { set, backends, condition } = asRouteMatch(match)
  const cluster = snapshot.around()
  const who = { when: condition && `if ${condition}`, route: labelOf(set.object) }
  const outcome = outcomeOf({ ...routing, matches: [{ ...match, condition: undefined }] }, snapshot)
  const missing = (cluster.knows('Service') ? backends : NONE)
    .filter(({ namespace = set.object.namespace, name }) => !cluster.service(namespace, name))
    .map(service => serviceKeyOf(set.object, service))
  if (missing.length === 0) return { ...who, outcome, fails: isError(outcome) }
  const because = `Service ${listOf(missing)} does not exist`
  return { ...who, outcome: isError(outcome) ? outcome : undefined, fails: true, because }
}

function replyOf(routing: RequestMatches<AnyMatch>, snapshot: ClusterSnapshot): Answer[] {
  const { matches, intercepted, answer } = routing
  if (intercepted)
    return [{ outcome: answer, fails: !answer || isError(answer), because: answer ? undefined : intercepted }]
  const winner = matches.findIndex(({ condition }) => !condition)
  const answers = (winner < 0 ? matches : matches.slice(0, winner + 1)).map(match => answerOf(match, routing, snapshot))
  return winner < 0 ? [...answers, { outcome: NOT_FOUND, fails: true, because: 'no route matches' }] : answers
}

function ask(
  { object, controller }: { readonly object: Reviewed; readonly controller: Controller },
  key: string,
  { field }: Route,
  request: HttpRequest,
  snapshot: ClusterSnapshot,
): Reply {
  const table = tablesIn(snapshot).get(key)
  if (!table && controller.proxy?.isOutsideCluster) return noAnswer('the load balancer has no Ingress left')
  const mixed = mixedTablesIn(snapshot).get(key) ?? { controller, label: key, objects: [] }
  const routing = matchIn({ ...mixed, ingresses: table?.near(request.host) ?? [] }, request, snapshot)
  const isMatched = routing.matches.some(match => match.field === field && asRouteMatch(match).set.object === object)
  const unclaimed = unclaimedIn(snapshot).has(object)
  const answers = replyOf(routing, snapshot).map(answer =>
    unclaimed && !answer.route ? { ...answer, because: 'no controller serves the Ingress' } : answer,
  )
  return { answers, isMatched: isMatched || routing.answer !== undefined, doubt: routing.doubt }
}

/** Every route under every name. A default backend also serves the hosts of the rules. */
function routesToProbe(bound: BoundIngress, snapshot: ClusterSnapshot): Route[] {
  const set = routesOfIngress(bound)
  const cluster = snapshot.around(bound.ingress)
  const hosts = distinct(set.routes.map(({ host }) => host))
  const aliases = hostsOf(set, cluster).filter(host => host && !hosts.includes(host))
  return concat([...set.routes, ...(set.extraRoutes?.() ?? NONE)], route => {
    if (route.fallback) return hosts.map(host => ({ ...route, host }))
    return route.path ? [route, ...aliases.map(host => ({ ...route, host }))] : NONE
  })
}

/** The one that clients are meant to use comes first. */
function schemesOf(bound: BoundIngress, route: Route, cluster: ClusterView): HttpRequest['scheme'][] {
  const hops = hopsOf(routesOfIngress(bound), cluster)
  const certificate = hops.certificate(route.host)?.type
  const isSecure =
    certificate === 'secret' ||
    (hops.isOutsideCluster ? certificate === 'elsewhere' : bound.ingress.spec.tls.length > 0)
  return isSecure ? ['https', 'http'] : ['http', 'https']
}

export function probesOfIngress(ingress: Ingress, snapshot: ClusterSnapshot): Probe[] {
  if (unclaimedIn(snapshot).has(ingress)) return []
  const cluster = snapshot.around(ingress)
  return concat(eachSubject(snapshot.store.bind(ingress)), bound =>
    concat(tablesOf(bound, snapshot), table => {
      const balancer = tableKey(bound, table)
      return routesToProbe(bound, snapshot).map(route => {
        const requests = concat(schemesOf(bound, route, cluster), scheme => requestsFor(route, scheme))
        const samples = requests.map(({ url, request }) => ({
          url,
          ask: (state: ClusterSnapshot) =>
            ask({ object: ingress, controller: bound.controller }, balancer, route, request, state),
        }))
        return { object: ingress, route, balancer, samples }
      })
    }),
  )
}

/** Undefined for a kind that is no controller's own. */
export function probesOfOwnKind(set: RouteSet, snapshot: ClusterSnapshot): Probe[] | undefined {
  const { object } = set
  const own = ownRoutingOf(object, snapshot.store.catalogue)
  const cluster = snapshot.around(object)
  return own?.routing.tablesOf(object, cluster).flatMap(table => {
    const balancer = tableKey(own, table)
    return set.routes.map(route => {
      const schemes = set.tlsGap?.(route, cluster) ? (['http', 'https'] as const) : (['https', 'http'] as const)
      const samples = concat(schemes, scheme => requestsFor(route, scheme)).map(({ url, request }) => ({
        url,
        ask: (state: ClusterSnapshot) => ask({ object, controller: own.controller }, balancer, route, request, state),
      }))
      return { object, route, balancer, samples }
    })
  })
}
