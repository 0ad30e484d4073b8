import type { Service, ServicePort } from '../../../../../model/records.js'
import { defineRule } from '../../../../../model/rule.js'
import { service } from '../../../../../toolkit/examples.js'
import { albIngress, source } from '../../../examples.js'
import { stopsUpdating } from '../../../group/size.js'
import { blame, describeSetting, targetType } from '../../../target-groups.js'
import { hasInstanceTargets } from '../../triggers.js'
import { builtTargetGroups } from '../in-use.js'

/** Judged by the type, since manifests seldom carry the node ports that the API server will allocate. */
function whyNoNodePort({ spec }: Service, { nodePort }: ServicePort): string | undefined {
  if (spec.type === 'ClusterIP' || spec.type === 'ExternalName') return `is of type ${spec.type}`
  const unallocated = spec.type === 'LoadBalancer' && !spec.allocateLoadBalancerNodePorts && nodePort === undefined
  return unallocated ? 'has allocateLoadBalancerNodePorts: false' : undefined
}

export const instanceNeedsNodePort = defineRule({
  id: 'alb-instance-needs-node-port',
  severity: 'warn',
  harms: 'balancer',
  stopsBalancer: true,
  rechecksOn: ['Service'],
  summary: 'Instance targets, the default, are used with a Service that has no node port.',
  why: 'The whole ALB stops updating. It only warns, since the Service may change next and a flag can move the default.',
  source: source('model_build_target_group'),
  examples: () => ({
    given: [service('shop/web')],
    bad: [albIngress('shop/site', { 'target-type': 'instance' })],
    good: [albIngress('shop/site', { 'target-type': 'ip' })],
  }),
  wakesOn: { ingress: [hasInstanceTargets] },
  *ingress(bound, cluster) {
    for (const group of builtTargetGroups(bound, cluster)) {
      const { member, service: backing, servicePort } = group
      const type = targetType(group)
      if (!backing || !servicePort || type.value !== 'instance') continue
      const cause = whyNoNodePort(backing, servicePort)
      if (!cause || (type.from === 'default' && member.paramsUnknown)) continue
      const otherType = type.from === 'params' ? 'Use a class with ip targets' : 'Set target-type: ip'
      yield {
        field: blame(group, type).field,
        subject: backing.name,
        onDependency: { field: 'spec.type' },
        message: `${describeSetting(group, type)} needs a node port, but Service ${backing.key} ${cause}, so ${stopsUpdating(member, cluster)}.`,
        fix:
          backing.spec.type === 'ExternalName'
            ? 'Route to a Service that selects pods.'
            : `${otherType}, or make the Service a NodePort.`,
      }
    }
  },
})
