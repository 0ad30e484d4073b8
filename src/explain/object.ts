import { routesOfIngress } from '../kinds/ingress/routes.js'
import type { BoundIngress } from '../model/controller.js'
import type { Finding } from '../model/finding.js'
import { ownRoutingOf } from '../model/own-routing.js'
import { isIngress, isService, type Backend, type Ingress, type Service } from '../model/records.js'
import type { Reviewed } from '../model/resource.js'
import { asSeenIn, type RouteSet } from '../model/route.js'
import { conflictsOf, type Conflict } from '../rules/routes/claims.js'
import { objectsUsing } from '../toolkit/neighbours.js'
import { IGNORE_HEALTH_CHECK } from '../toolkit/ownership.js'
import { describeBackend } from '../toolkit/routing/bound.js'
import { isWithin } from '../util/field.js'
import { listOf } from '../util/text.js'
import { overrideToPaste } from './argo-overrides.js'
import type { Cause, CauseId } from './causes.js'
import { describeGatewayObject } from './gateway/object.js'
import { expectsAddress, healthOf } from './health.js'
import { explainHops, explainRouteHops } from './hops.js'
import { ingressCause } from './ingress-cause.js'
import { addressesOf, type Contest, type ObjectExplanation, type RouteExplanation } from './object-explanation.js'
import { servedBy } from './served-by.js'
import { serviceCause } from './service-cause.js'
import type { ClusterSnapshot } from './snapshot.js'
import { targetOf, targetOfPort, targetsOf } from './targets.js'

// Causes that can be the lasting and intended state of a cluster, as behind a tunnel or on bare metal.
const MAY_BE_INTENDED: readonly CauseId[] = [
  'no-controller',
  'publishing-off',
  'published-service-unusable',
  'published-service-pending',
  'no-implementation',
  'unknown',
]

function toContest({ mine, theirs, winner, outcome }: Conflict): Contest {
  const holder = winner === 'mine' ? mine : winner === 'theirs' ? theirs : undefined
  return { rival: theirs.owner.ingress.key, winner: holder?.owner.ingress.key, outcome }
}

function routesOf(bound: BoundIngress, snapshot: ClusterSnapshot): RouteExplanation[] {
  const { paths, spec } = bound.ingress
  const cluster = snapshot.around(bound.ingress)
  const conflicts = [...conflictsOf(bound, cluster)]
  const rest = (
    backend: Backend,
    field: string,
    host?: string,
  ): Pick<RouteExplanation, 'backend' | 'targets' | 'hops' | 'contests'> => {
    const own = conflicts.filter(({ mine }) => mine.field === field || (mine.path === undefined && mine.host === host))
    const contests = new Map(own.map(toContest).map(contest => [contest.rival, contest]))
    return {
      backend: describeBackend(backend),
      targets: targetsOf(bound, backend, cluster),
      hops: explainHops(routesOfIngress(bound), field, cluster),
      contests: [...contests.values()],
    }
  }
  const routes: RouteExplanation[] = paths.map(({ host, path, pathType, backend, field }) => ({
    host,
    path,
    pathType,
    ...rest(backend, field, host),
  }))
  if (spec.defaultBackend)
    routes.push({
      host: '',
      path: undefined,
      pathType: undefined,
      ...rest(spec.defaultBackend, spec.defaultBackend.field),
    })
  return routes
}

function describeIngress(
  bound: BoundIngress,
  snapshot: ClusterSnapshot,
): Pick<ObjectExplanation, 'controller' | 'routes'> {
  return { controller: servedBy(bound, snapshot.around(bound.ingress)), routes: routesOf(bound, snapshot) }
}

function describeService(
  service: Service,
  snapshot: ClusterSnapshot,
): Pick<ObjectExplanation, 'controller' | 'ports' | 'usedBy'> {
  const cluster = snapshot.around(service)
  const { type, loadBalancerClass, ports } = service.spec
  const implementation = loadBalancerClass
    ? `whatever implements ${loadBalancerClass}`
    : "the cluster's default load balancer implementation, if it has one"
  const { title, why } = cluster.serviceOwner(service) ?? {
    title: type === 'LoadBalancer' ? implementation : 'Kubernetes itself',
    why: `Its type is ${type}.`,
  }
  return {
    controller: { title, why: [why], workloads: [] },
    ports: ports.map(port => targetOfPort(service, port, cluster)),
    usedBy: objectsUsing(service, cluster)
      .map(user => (isIngress(user) ? user.key : `${user.kind} ${user.key}`))
      .sort(),
  }
}

function causeOf(object: Ingress | Service, snapshot: ClusterSnapshot): Cause | undefined {
  if (!object.terminating && (!expectsAddress(object) || object.addresses.length > 0)) return undefined
  return object.kind === 'Ingress'
    ? ingressCause(snapshot.store.bind(object), snapshot)
    : serviceCause(object, snapshot)
}

function explainBuiltIn(object: Ingress | Service, snapshot: ClusterSnapshot): ObjectExplanation {
  const { kind, namespace, name } = object
  const health = healthOf(object, snapshot.argoConfigMaps)
  const cause = causeOf(object, snapshot)
  const findings = snapshot.findings(object)
  // Marking a broken object Healthy would only hide its fault.
  const isBroken = snapshot.faults(object).some(({ severity }) => severity === 'deny')
  const offersOverride = cause && MAY_BE_INTENDED.includes(cause.id) && !health.override && !isBroken
  return {
    object: { kind, namespace, name },
    ...(object.kind === 'Service'
      ? describeService(object, snapshot)
      : describeIngress(snapshot.store.bind(object), snapshot)),
    health,
    addresses: addressesOf(object),
    cause,
    override: offersOverride
      ? { argocdCm: overrideToPaste(object), annotation: `${IGNORE_HEALTH_CHECK}: "true"` }
      : undefined,
    findings,
  }
}

function contestsAt(field: string, findings: readonly Finding[]): Contest[] {
  return findings.flatMap(({ object, other, winner, message, field: at }) => {
    if (!other || !winner || !(isWithin(at, field) || isWithin(field, at))) return []
    const holder = winner === 'mine' ? object : winner === 'theirs' ? other : undefined
    return { rival: `${other.kind} ${other.key}`, winner: holder && `${holder.kind} ${holder.key}`, outcome: message }
  })
}

function servedAsOwnKind(object: Reviewed, snapshot: ClusterSnapshot): Pick<ObjectExplanation, 'controller'> {
  const own = ownRoutingOf(object, snapshot.store.catalogue)
  if (!own) return {}
  const { title, id } = own.controller
  const cluster = snapshot.around(object)
  const balancer = listOf(own.routing.tablesOf(object, cluster))
  return {
    controller: {
      title,
      id,
      ...(balancer && { balancer }),
      why: own.routing.whyServed(object, cluster),
      workloads: [],
    },
  }
}

function explainRoutes(set: RouteSet, snapshot: ClusterSnapshot): RouteExplanation[] {
  const cluster = snapshot.around(set.object)
  const faults = snapshot.faults(set.object)
  return set.routes.map(route => ({
    condition: route.condition,
    host: route.host,
    path: route.path?.value ?? (route.fallback ? undefined : ''),
    pathType: route.path?.type,
    backend: route.backends.map(describeBackend).join(', ') || 'no backend',
    targets: route.backends.map(backend => targetOf(set, backend, cluster)),
    hops: explainRouteHops(set, route, cluster),
    contests: contestsAt(route.field, faults),
  }))
}

export function explainObject(object: Reviewed, snapshot: ClusterSnapshot): ObjectExplanation {
  if (isIngress(object) || isService(object)) return explainBuiltIn(object, snapshot)
  const kind = snapshot.store.catalogue.reviewedKindOf(object)
  const set = kind.routesOf?.(kind.subjectOf(object, snapshot.store))
  return {
    object: { kind: object.kind, namespace: object.namespace, name: object.name },
    ...(describeGatewayObject(object, snapshot) ?? {
      ...servedAsOwnKind(object, snapshot),
      routes: set && explainRoutes(asSeenIn(set, snapshot.around(object)), snapshot),
      addresses: addressesOf(object),
    }),
    cause: undefined,
    override: undefined,
    findings: snapshot.findings(object),
  }
}
