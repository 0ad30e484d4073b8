import type { BoundIngress } from '../model/controller.js'
import type { Finding } from '../model/finding.js'
import type { AnyMatch, HttpRequest, Outcome, RequestMatches, RouteMatch } from '../model/request.js'
import { linkOf } from '../toolkit/hops/links.js'
import { serviceKeyOf } from '../toolkit/neighbours.js'
import { balancerOf, describeBackend } from '../toolkit/routing/bound.js'
import { NOT_FOUND } from '../toolkit/routing/outcomes.js'
import { isWithin } from '../util/field.js'
import { nearest, quote } from '../util/text.js'
import { UsageError } from '../util/usage-error.js'
import type { BalancerExplanation, MatchExplanation } from './balancer.js'
import { explainOnGateway, explainOnGateways } from './gateway/url.js'
import { explainHops } from './hops.js'
import { faultStoppingAll } from './ingress-cause.js'
import type { ClusterSnapshot } from './snapshot.js'
import { asRouteMatch, matchIn, routingTables, tablesOf, type Table } from './tables.js'
import { targetOf } from './targets.js'
import { whyUnserved } from './unserved.js'

export interface UrlExplanation {
  readonly request: HttpRequest
  readonly balancers: readonly BalancerExplanation[]
}

/** Those of the route itself, and those of the whole Ingress that could be denied or lie on its way. Rivals show as matches instead. */
function faultsOn({ set, field }: RouteMatch, snapshot: ClusterSnapshot): MatchExplanation['faults'] {
  const bearsOnRoute = (finding: Finding): boolean => {
    const rule = snapshot.rule(finding)
    if (finding.severity === 'info' || (rule?.isConflict && !rule.stopsBalancer)) return false
    const list = field.split('[')[0] ?? field
    if (isWithin(finding.field, 'spec.rules') || (list !== field && isWithin(finding.field, list)))
      return isWithin(finding.field, field)
    return rule?.severity === 'deny' || rule?.routes !== undefined
  }
  return snapshot
    .faults(set.object)
    .filter(bearsOnRoute)
    .map(({ rule, severity, message, fix }) => ({ rule, severity, message, fix }))
}

function explainMatch(
  match: AnyMatch,
  request: HttpRequest,
  snapshot: ClusterSnapshot,
  isServed: boolean,
): MatchExplanation {
  const route = asRouteMatch(match)
  const { set, field, path, backends, condition } = route
  const { kind, key } = set.object
  const cluster = snapshot.around(set.object)
  return {
    ...('bound' in match ? { ingress: key } : { route: `${kind} ${key}` }),
    field,
    path,
    backend:
      'bound' in match ? describeBackend(match.backend) : backends.map(describeBackend).join(', ') || 'no backend',
    condition,
    targets: backends.map(backend => targetOf(set, backend, cluster)),
    hops: isServed ? explainHops(set, field, cluster, request) : [],
    faults: isServed ? faultsOn(route, snapshot) : [],
  }
}

function frozenBy(members: readonly BoundIngress[], snapshot: ClusterSnapshot): BalancerExplanation['frozenBy'] {
  const fault = members[0]?.controller.diagnostics?.failsAsWhole && faultStoppingAll(members, snapshot)
  if (!fault) return undefined
  const { object, rule, severity, message, fix } = fault
  return { ingress: object.key, rule, severity, message, fix }
}

/** A bare URL leaves every condition open. Once the method, a header or a query is given, the request is taken as whole. */
function settled(matches: readonly AnyMatch[], { method, headers, query }: HttpRequest): readonly AnyMatch[] {
  return (method ?? headers ?? query) === undefined ? matches : matches.filter(({ meets }) => meets !== false)
}

export function outcomeOf(routing: RequestMatches<AnyMatch>, snapshot: ClusterSnapshot): Outcome | undefined {
  const { matches, intercepted, answer, unbackedStatus, doubt } = routing
  if (intercepted) return answer
  const taken = matches.find(({ condition, meets }) => !condition || meets)
  if (!taken) return doubt || matches.some(({ meets }) => meets === undefined) ? undefined : NOT_FOUND
  if (taken.answer) return taken.answer
  const { set, backends } = asRouteMatch(taken)
  const [first] = backends
  if (!first) return undefined
  const cluster = snapshot.around(set.object)
  const { service, port } = linkOf(set, first, cluster)
  const isBacked = service ? port !== undefined || service.spec.type === 'ExternalName' : !cluster.knows('Service')
  if (isBacked) return { service: serviceKeyOf(set.object, first) }
  return unbackedStatus === undefined ? undefined : { status: unbackedStatus }
}

function explainTable(request: HttpRequest, table: Table, snapshot: ClusterSnapshot): BalancerExplanation[] {
  const { controller, label: balancer, ingresses } = table
  const routing = matchIn(table, request, snapshot)
  const { ranking, doubt } = routing
  const isUnmatched = routing.matches.length === 0 && !doubt
  const intercepted = routing.intercepted ?? (isUnmatched ? whyUnserved(request, ingresses, snapshot) : undefined)
  if (isUnmatched && !intercepted) return []
  const matches = settled(routing.matches, request)
  const first = matches.findIndex(({ condition, meets }) => !condition || (meets && matches !== routing.matches))
  const explained = matches.map((match, index) => explainMatch(match, request, snapshot, first < 0 || index <= first))
  return [
    {
      controller: controller.title,
      balancer,
      classes: [...new Set(ingresses.map(({ className }) => className))].sort(),
      ranking,
      doubt,
      intercepted,
      frozenBy: frozenBy(ingresses, snapshot),
      conditional: first < 0 ? explained : explained.slice(0, first),
      winner: explained[first],
      shadowed: first < 0 ? [] : explained.slice(first + 1),
      outcome: outcomeOf(routing, snapshot),
    },
  ]
}

/** An Ingress that every visible installation leaves out is in no routing table. */
function unwatched(request: HttpRequest, snapshot: ClusterSnapshot): BalancerExplanation[] {
  return snapshot.ingresses.flatMap(bound => {
    const intercepted = tablesOf(bound, snapshot).length === 0 && whyUnserved(request, [bound], snapshot)
    if (!intercepted) return []
    const where = { controller: bound.controller.title, balancer: balancerOf(bound).label, classes: [bound.className] }
    return { ...where, ranking: '', intercepted, conditional: [], winner: undefined, shadowed: [], outcome: NOT_FOUND }
  })
}

function onNamedGateway(request: HttpRequest, key: string, snapshot: ClusterSnapshot): BalancerExplanation {
  const gateway = snapshot.gateways.find(found => found.key === key)
  if (gateway) return explainOnGateway(request, gateway, snapshot)
  const keys = snapshot.gateways.map(found => found.key)
  const similar = snapshot.gateways.find(({ name }) => name === key.split('/').at(-1))?.key ?? nearest(key, keys)
  const hint = similar ? `Did you mean ${similar}?` : 'Give it as NAMESPACE/NAME.'
  throw new UsageError(`there is no Gateway ${quote(key)}. ${hint}`)
}

/**
 * Who gets a request on each load balancer that has a route for it, as DNS decides which one is reached. Given a
 * Gateway's `namespace/name`, on that one alone, whatever routes it has.
 */
export function explainUrl(request: HttpRequest, snapshot: ClusterSnapshot, gateway?: string): UrlExplanation {
  if (gateway !== undefined) return { request, balancers: [onNamedGateway(request, gateway, snapshot)] }
  const balancers = routingTables(snapshot).flatMap(table => explainTable(request, table, snapshot))
  return {
    request,
    balancers: [...balancers, ...unwatched(request, snapshot), ...explainOnGateways(request, snapshot)],
  }
}
