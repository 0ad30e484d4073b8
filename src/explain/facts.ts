import type { BoundIngress } from '../model/controller.js'
import { isBound, reviewedOf, type Subject } from '../model/kind.js'
import type { Fact, Facts } from '../model/plugin.js'
import { isService, type Service } from '../model/records.js'
import type { RouteSet } from '../model/route.js'
import type { ClusterView } from '../model/view.js'
import { isPrivateElsewhere } from '../rules/guardrails/private-balancers.js'
import { mapDefined } from '../util/collections.js'

/** Who serves an object and whether the internet reaches it, as far as that can be seen. */

const YES: Fact<boolean> = { value: true, certain: true }
const NO: Fact<boolean> = { value: false, certain: true }

function ingressExposure(bound: BoundIngress, set: RouteSet, cluster: ClusterView): Fact<boolean> | undefined {
  const declared = cluster.policy.classes.get(bound.className)?.internetFacing
  if (set.exposed?.(cluster)) return { value: true, certain: declared === true || bound.certain }
  if (declared === false) return NO
  const { exposure } = bound.controller
  // Only a controller that builds the load balancer knows where it is.
  if (!exposure?.exposed) return undefined
  return { value: false, certain: bound.certain && !exposure.mayBePublic?.(bound) }
}

export function serviceExposure(service: Service, cluster: ClusterView): Fact<boolean> | undefined {
  const { type, loadBalancerClass = '' } = service.spec
  const owner = cluster.serviceOwner(service)
  if (owner && owner.exposed !== 'unknown')
    return owner.exposed ? YES : { value: false, certain: !owner.mayBePublic?.() }
  if (type !== 'LoadBalancer' || isPrivateElsewhere(service, cluster)) return NO
  return cluster.policy.classes.get(loadBalancerClass)?.internetFacing ? YES : undefined
}

export function factsOf(subject: Subject, set: RouteSet | undefined, cluster: ClusterView): Facts {
  const object = reviewedOf(subject)
  if (isBound(subject) && set) {
    const { controller, certain } = subject
    return {
      controller: controller === cluster.catalogue.fallback ? undefined : { value: controller.id, certain },
      internetFacing: ingressExposure(subject, set, cluster),
    }
  }
  if (isService(object))
    return { controller: { value: '', certain: true }, internetFacing: serviceExposure(object, cluster) }
  const [known] = mapDefined(cluster.catalogue.plugins, plugin => plugin.factsOf?.(object, cluster))
  return known ?? { controller: undefined, internetFacing: set?.exposed?.(cluster) && YES }
}
