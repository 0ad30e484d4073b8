import { routesOfIngress } from '../kinds/ingress/routes.js'
import type { BoundIngress } from '../model/controller.js'
import type { Finding } from '../model/finding.js'
import type { HttpRequest, Match, Outcome, RequestMatches } from '../model/request.js'
import { linkOf } from '../toolkit/hops/links.js'
import { describeInstallation, installationsOf, installationsServing } from '../toolkit/installation/installations.js'
import { balancerOf, describeBackend, servicesBehind } from '../toolkit/routing/bound.js'
import { NOT_FOUND } from '../toolkit/routing/outcomes.js'
import { nearest, quote } from '../util/text.js'
import { UsageError } from '../util/usage-error.js'
import type { BalancerExplanation, MatchExplanation } from './balancer.js'
import { explainOnGateway, explainOnGateways } from './gateway/url.js'
import { explainHops } from './hops.js'
import { faultStoppingAll } from './ingress-cause.js'
import type { ClusterSnapshot } from './snapshot.js'
import { targetsOf } from './targets.js'
import { whyUnserved } from './unserved.js'

export interface UrlExplanation {
  readonly request: HttpRequest
  readonly balancers: readonly BalancerExplanation[]
}

/** Where a controller's workloads are visible, each is a routing table, whatever classes feed it. */
export function tablesOf(bound: BoundIngress, snapshot: ClusterSnapshot): string[] {
  const cluster = snapshot.around(bound.ingress)
  const { id, label } = balancerOf(bound)
  const byWorkload = id.startsWith('class:') && installationsOf(bound.controller, cluster).length > 0
  return byWorkload ? installationsServing(bound, cluster).map(describeInstallation) : [label]
}

/** Those of the route itself, and those of the whole Ingress that could be denied or lie on its way. Rivals show as matches instead. */
function faultsOn({ bound, field }: Match, snapshot: ClusterSnapshot): MatchExplanation['faults'] {
  const bearsOnRoute = (finding: Finding): boolean => {
    const rule = snapshot.rule(finding)
    if (finding.severity === 'info' || (rule?.isConflict && !rule.stopsBalancer)) return false
    if (finding.field.startsWith('spec.rules')) return finding.field.startsWith(field)
    return rule?.severity === 'deny' || rule?.routes !== undefined
  }
  return snapshot
    .faults(bound.ingress)
    .filter(bearsOnRoute)
    .map(({ rule, severity, message, fix }) => ({ rule, severity, message, fix }))
}

function explainMatch(
  match: Match,
  request: HttpRequest,
  snapshot: ClusterSnapshot,
  isServed: boolean,
): MatchExplanation {
  const { bound, field, path, backend, condition } = match
  const cluster = snapshot.around(bound.ingress)
  return {
    ingress: bound.ingress.key,
    field,
    path,
    backend: describeBackend(backend),
    condition,
    targets: targetsOf(bound, backend, cluster),
    hops: isServed ? explainHops(routesOfIngress(bound), field, cluster, request) : [],
    faults: isServed ? faultsOn(match, snapshot) : [],
  }
}

function frozenBy(members: readonly BoundIngress[], snapshot: ClusterSnapshot): BalancerExplanation['frozenBy'] {
  const fault = members[0]?.controller.diagnostics?.failsAsWhole && faultStoppingAll(members, snapshot)
  if (!fault) return undefined
  const { object, rule, severity, message, fix } = fault
  return { ingress: object.key, rule, severity, message, fix }
}

/** A bare URL leaves every condition open. Once the method, a header or a query is given, the request is taken as whole. */
function settled(matches: readonly Match[], { method, headers, query }: HttpRequest): readonly Match[] {
  return (method ?? headers ?? query) === undefined ? matches : matches.filter(({ meets }) => meets !== false)
}

export function outcomeOf(routing: RequestMatches, snapshot: ClusterSnapshot): Outcome | undefined {
  const { matches, intercepted, answer, unbackedStatus, doubt } = routing
  if (intercepted) return answer
  const taken = matches.find(({ condition, meets }) => !condition || meets)
  if (!taken) return doubt || matches.some(({ meets }) => meets === undefined) ? undefined : NOT_FOUND
  if (taken.answer) return taken.answer
  const { bound, backend } = taken
  const [first] = servicesBehind(bound, backend)
  if (!first) return undefined
  const cluster = snapshot.around(bound.ingress)
  const { service, port } = linkOf(routesOfIngress(bound), first, cluster)
  const isBacked = service ? port !== undefined || service.spec.type === 'ExternalName' : !cluster.knows('Service')
  if (isBacked) return { service: `${first.namespace ?? bound.ingress.namespace}/${first.name}` }
  return unbackedStatus === undefined ? undefined : { status: unbackedStatus }
}

function explainTable(
  request: HttpRequest,
  balancer: string,
  ingresses: readonly BoundIngress[],
  snapshot: ClusterSnapshot,
): BalancerExplanation[] {
  const controller = ingresses[0]?.controller
  if (!controller) return []
  const routing = controller.routing.matchRequest(request, ingresses, snapshot.around())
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
  const tables = new Map<string, { label: string; ingresses: BoundIngress[] }>()
  for (const bound of snapshot.ingresses) {
    for (const label of tablesOf(bound, snapshot)) {
      const key = `${bound.controller.id} ${label}`
      const table = tables.get(key) ?? { label, ingresses: [] }
      table.ingresses.push(bound)
      tables.set(key, table)
    }
  }
  const sorted = [...tables.keys()].sort().flatMap(key => tables.get(key) ?? [])
  const balancers = sorted.flatMap(({ label, ingresses }) => explainTable(request, label, ingresses, snapshot))
  return {
    request,
    balancers: [...balancers, ...unwatched(request, snapshot), ...explainOnGateways(request, snapshot)],
  }
}
