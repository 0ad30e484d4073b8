import { effectivePolicyOf } from '../../engine/effective-policy.js'
import { RuleRunner } from '../../engine/run-rules.js'
import { routesOfIngress } from '../../kinds/ingress/routes.js'
import type { BoundIngress } from '../../model/controller.js'
import { eachSubject } from '../../model/kind.js'
import type { Ingress } from '../../model/records.js'
import type { HttpRequest, Match, RequestMatches } from '../../model/request.js'
import type { Resource } from '../../model/resource.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { hopsOf } from '../../toolkit/hops/request-path.js'
import { serviceKeyOf } from '../../toolkit/neighbours.js'
import { balancerOf, servicesBehind } from '../../toolkit/routing/bound.js'
import { NOT_FOUND } from '../../toolkit/routing/outcomes.js'
import { concat, distinct, groupBy, NONE } from '../../util/collections.js'
import { perRecord } from '../../util/memo.js'
import { listOf } from '../../util/text.js'
import type { ClusterSnapshot } from '../snapshot.js'
import { tablesOf } from '../tables.js'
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

function tableKey({ controller }: BoundIngress, table: string): string {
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

/** A cloud's load balancer goes with its last Ingress. */
export function hasBalancer(bound: BoundIngress, snapshot: ClusterSnapshot): boolean {
  return tablesIn(snapshot).has(tableKey(bound, balancerOf(bound).label))
}

function answerOf(match: Match, routing: RequestMatches, snapshot: ClusterSnapshot): Answer {
  const { bound, backend, condition } = match
  const cluster = snapshot.around()
  const who = { when: condition && `if ${condition}`, route: labelOf(bound.ingress) }
  const outcome = outcomeOf({ ...routing, matches: [{ ...match, condition: undefined }] }, snapshot)
  const missing = (cluster.knows('Service') ? servicesBehind(bound, backend) : NONE)
    .filter(({ namespace = bound.ingress.namespace, name }) => !cluster.service(namespace, name))
    .map(service => serviceKeyOf(bound.ingress, service))
  if (missing.length === 0) return { ...who, outcome, fails: isError(outcome) }
  const because = `Service ${listOf(missing)} does not exist`
  return { ...who, outcome: isError(outcome) ? outcome : undefined, fails: true, because }
}

function replyOf(routing: RequestMatches, snapshot: ClusterSnapshot): Answer[] {
  const { matches, intercepted, answer } = routing
  if (intercepted)
    return [{ outcome: answer, fails: !answer || isError(answer), because: answer ? undefined : intercepted }]
  const winner = matches.findIndex(({ condition }) => !condition)
  const answers = (winner < 0 ? matches : matches.slice(0, winner + 1)).map(match => answerOf(match, routing, snapshot))
  return winner < 0 ? [...answers, { outcome: NOT_FOUND, fails: true, because: 'no route matches' }] : answers
}

function ask(own: BoundIngress, key: string, { field }: Route, request: HttpRequest, snapshot: ClusterSnapshot): Reply {
  const { controller, ingress } = own
  const table = tablesIn(snapshot).get(key)
  if (!table && controller.proxy?.isOutsideCluster) return noAnswer('the load balancer has no Ingress left')
  const routing = controller.routing.matchRequest(request, table?.near(request.host) ?? NONE, snapshot.around())
  const isMatched = routing.matches.some(match => match.bound.ingress === ingress && match.field === field)
  const unclaimed = unclaimedIn(snapshot).has(ingress)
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
          ask: (state: ClusterSnapshot) => ask(bound, balancer, route, request, state),
        }))
        return { object: ingress, route, balancer, samples }
      })
    }),
  )
}
