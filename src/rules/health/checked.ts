import type { Controller } from '../../model/controller.js'
import type { Fault } from '../../model/finding.js'
import type { Application, HealthCheck, PodPort, Upstream } from '../../model/hops.js'
import type { Probe, Service } from '../../model/records.js'
import type { RouteSet } from '../../model/route.js'
import type { Rule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { applicationAt, podPortIn, podPortsOf, probesOf } from '../../toolkit/hops/pods.js'
import { legsOf } from '../../toolkit/hops/request-path.js'
import { isLoadBalancer } from '../../toolkit/triggers.js'
import { mapDefined } from '../../util/collections.js'
import { perView } from '../../util/memo.js'

/** One health check, as one workload gets it. */
export interface Checked {
  readonly check: HealthCheck
  readonly pod: PodPort
  /** The pod's own probes of the checked port. */
  readonly probes: readonly Probe[]
  readonly isTrafficPort: boolean
  readonly application: Application | undefined
  /** Absent behind a Service's load balancer. */
  readonly upstream: Upstream | undefined
}

export type Objection = Pick<Fault, 'message' | 'fix'>
type Judge = (checked: Checked, cluster: ClusterView) => Objection | undefined

interface Target {
  readonly service: Service
  readonly pods: readonly PodPort[]
  readonly healthCheck: HealthCheck | undefined
  readonly upstream?: Upstream | undefined
}

/** For each workload. Undefined for one that lacks the checked port. */
const checksOf = perView(({ healthCheck: check, upstream, pods }: Target, cluster: ClusterView) =>
  pods.map((traffic): Checked | undefined => {
    const pod = check && podPortIn(traffic.workload, check.port)
    if (!check || pod?.number === undefined) return undefined
    const [probes, application] = [probesOf(pod), applicationAt(pod, cluster)]
    return { check, pod, probes, application, upstream, isTrafficPort: pod.number === traffic.number }
  }),
)

const balancerTargetsOf = perView((service: Service, cluster: ClusterView): readonly Target[] => {
  const owner = isLoadBalancer(service) ? cluster.serviceOwner(service) : undefined
  return mapDefined(service.spec.ports, port => {
    const healthCheck = owner?.balancerPort?.(port)?.healthCheck
    return healthCheck && { service, healthCheck, pods: podPortsOf(service, port, cluster) }
  })
})

/** A check that some of the pods pass has been seen to work, so every workload must object. */
function faultOf(target: Target, judge: Judge, cluster: ClusterView): Fault | undefined {
  const { service, healthCheck } = target
  if (!healthCheck) return undefined
  const objections = checksOf(target, cluster).map(checked => checked && judge(checked, cluster))
  const [first] = objections
  if (!first || objections.includes(undefined)) return undefined
  return { subject: service.name, field: healthCheck.field, ...first }
}

function hasHealthCheck(set: RouteSet, cluster: ClusterView): boolean {
  return legsOf(set, cluster).some(({ healthCheck }) => healthCheck)
}

/** The hooks of a rule that judges every health check: those of routes, and those of a Service's load balancer. */
export function forEachCheck(judge: Judge): Pick<Rule, 'wakesOn' | 'routes' | 'service'> {
  return {
    wakesOn: { routes: [hasHealthCheck], service: [isLoadBalancer] },
    routes: (set, cluster) => mapDefined(legsOf(set, cluster), leg => faultOf(leg, judge, cluster)),
    service: (service, cluster) =>
      mapDefined(balancerTargetsOf(service, cluster), target => faultOf(target, judge, cluster)),
  }
}

/** The ingress controller that takes clients' requests on the checked port. */
export function proxyAt({ pod, isTrafficPort }: Checked, cluster: ClusterView): Controller | undefined {
  const proxy = cluster.catalogue.controllers.find(({ id }) => pod.container?.runs?.some(run => run.id === id))
  return isTrafficPort && !proxy?.installation?.carriesNoTraffic ? proxy : undefined
}

export function withoutQuery(path: string | undefined): string | undefined {
  return path?.replace(/\?.*/s, '')
}

/** The path of an HTTP or HTTPS check. */
export function pathOf({ protocol, path }: HealthCheck): string | undefined {
  return protocol === 'http' || protocol === 'https' ? withoutQuery(path) : undefined
}

export function hasSameScheme({ protocol }: HealthCheck, { scheme }: Probe): boolean {
  return scheme.toLowerCase() === protocol
}
