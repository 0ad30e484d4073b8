import { defineRule } from '../../../../../model/rule.js'
import { service } from '../../../../../toolkit/examples.js'
import { albIngress } from '../../../examples.js'
import { serviceKey, targetGroupsOf, targetType } from '../../../target-groups.js'
import { builtTargetGroups } from '../in-use.js'

const external = { type: 'ExternalName', spec: { selector: undefined, externalName: 'web.example.net' } }

export const externalName = defineRule({
  id: 'alb-external-name',
  severity: 'warn',
  harms: 'self',
  rechecksOn: ['Service'],
  summary: 'A backend with ip targets is an ExternalName Service.',
  why: 'The controller registers pods and resolves no names, so the target group stays empty.',
  source: 'kubernetes-sigs/aws-load-balancer-controller pkg/backend/endpoint_resolver.go',
  examples: () => ({
    bad: [service('shop/web', external), albIngress('shop/site')],
    good: [service('shop/web'), albIngress('shop/site')],
  }),
  wakesOn: {
    ingress: [
      (bound, cluster) => targetGroupsOf(bound, cluster).some(({ service }) => service?.spec.type === 'ExternalName'),
    ],
  },
  *ingress(bound, cluster) {
    for (const group of builtTargetGroups(bound, cluster)) {
      if (group.service?.spec.type !== 'ExternalName' || !group.servicePort || targetType(group).value !== 'ip')
        continue
      yield {
        subject: group.backend.name,
        field: group.backend.field,
        onDependency: { field: 'spec.type' },
        message: `Service ${serviceKey(group)} is of type ExternalName, and only pods become targets. Its requests get 503.`,
        fix: 'Route to a Service that selects pods, or use a redirect action.',
      }
    }
  },
})
