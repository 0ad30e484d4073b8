import type { ServiceOwner } from '../../model/controller.js'
import type { Service } from '../../model/resources.js'
import { quote } from '../../model/text.js'
import type { ClusterView } from '../../model/view.js'
import { nodeKinds } from './nodes.js'
import { isLegacy, OWNER_NAMES, ownershipOf } from './ownership.js'
import { setting } from './settings.js'

const NOBODY = {
  evidence: 'The legacy provider leaves type "external" alone, and the Load Balancer Controller wants a target type.',
  fix: 'Set aws-load-balancer-nlb-target-type to ip or instance.',
}

function whyThisOwner(service: Service): string {
  if (service.spec.loadBalancerClass) return `Its loadBalancerClass is ${service.spec.loadBalancerClass}.`
  const type = setting(service, 'type')
  return `It has no loadBalancerClass, and aws-load-balancer-type is ${type === undefined ? 'not set' : quote(type)}.`
}

export function describeOwner(service: Service, cluster: ClusterView): ServiceOwner | undefined {
  const owner = ownershipOf(service, cluster)?.owner
  if (!owner) return undefined
  const kinds = nodeKinds(cluster)
  return {
    title: OWNER_NAMES[owner],
    why: whyThisOwner(service),
    present: isLegacy(owner) && (kinds.has('ec2') || kinds.has('fargate')),
    nobody: owner === 'nobody' ? NOBODY : undefined,
  }
}
