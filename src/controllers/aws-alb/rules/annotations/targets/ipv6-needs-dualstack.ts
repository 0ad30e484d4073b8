import { defineRule } from '../../../../../model/rule.js'
import { service } from '../../../../../toolkit/examples.js'
import { albClass, albIngress, source } from '../../../examples.js'
import { stopsUpdating } from '../../../group/size.js'
import { memberOf } from '../../../member.js'
import { serviceKey, targetGroupsOf } from '../../../target-groups.js'
import { valuesInGroup } from '../group-values.js'
import { builtTargetGroups } from '../in-use.js'

export const ipv6NeedsDualstack = defineRule({
  id: 'alb-ipv6-needs-dualstack',
  severity: 'deny',
  harms: 'balancer',
  rechecksOn: ['Service'],
  summary: 'A backend Service has the IPv6 family, and the ALB is ipv4.',
  why: 'IPv6 anywhere in ipFamilies makes an IPv6 target group. That needs a dual-stack ALB, or the whole ALB stops updating.',
  source: source('model_build_target_group'),
  examples: () => ({
    given: [albClass(), service('shop/web', { spec: { ipFamilies: ['IPv4', 'IPv6'] } })],
    bad: [albIngress('shop/site')],
    good: [albIngress('shop/site', { 'ip-address-type': 'dualstack' })],
  }),
  wakesOn: {
    ingress: [
      (bound, cluster) =>
        targetGroupsOf(bound, cluster).some(({ service }) => service?.spec.ipFamilies.includes('IPv6')),
    ],
  },
  *ingress(bound, cluster) {
    const member = memberOf(bound)
    for (const group of builtTargetGroups(bound, cluster)) {
      if (!group.service?.spec.ipFamilies.includes('IPv6')) continue
      const types = valuesInGroup(member, 'ip-address-type', cluster)
      const byDefault = types.length === 0
      if (types.some(type => type !== 'ipv4')) return
      // A later member can set the type, and so can parameters that cannot be seen.
      const mayChange = bound.params === 'unseen' || (byDefault && (member.balancer.shared || member.paramsUnknown))
      yield {
        subject: group.backend.name,
        field: group.backend.field,
        onDependency: { field: 'spec.ipFamilies' },
        severity: mayChange ? 'warn' : 'deny',
        message: `Service ${serviceKey(group)} has IPv6 in ipFamilies, but ip-address-type is ipv4${byDefault ? ' by default' : ''}, so ${stopsUpdating(member, cluster)}.`,
        fix: member.params.ipAddressType
          ? "Set ipAddressType: dualstack in the class's parameters, or use an IPv4-only Service."
          : 'Set ip-address-type: dualstack for the ALB, or use an IPv4-only Service.',
      }
    }
  },
})
