import type { Fault } from '../../../../../model/finding.js'
import { defineRule } from '../../../../../model/rule.js'
import { valueOf } from '../../../../../toolkit/annotations/values.js'
import { portValue } from '../../../annotations/grammars.js'
import { albIngress, source } from '../../../examples.js'
import { stopsUpdating } from '../../../group/size.js'
import { reachesPodsDirectly } from '../../../pod-ports.js'
import { ifRead } from '../../../releases.js'
import { blame, controlPort, describeSetting, targetType } from '../../../target-groups.js'
import { hasAnnotatedService } from '../../triggers.js'
import { builtTargetGroups } from '../in-use.js'

export const controlPortNeedsIp = defineRule({
  id: 'alb-control-port-needs-ip',
  severity: 'deny',
  harms: 'balancer',
  rechecksOn: ['Service'],
  summary: 'target-control-port is set for instance targets.',
  why: 'The controller takes it for ip targets only, and the whole ALB stops updating.',
  source: source('model_build_target_group'),
  examples: () => ({
    bad: [albIngress('shop/site', { 'target-control-port.web.80': '3000', 'target-type': 'instance' })],
    good: [albIngress('shop/site', { 'target-control-port.web.80': '3000', 'target-type': 'ip' })],
  }),
  wakesOn: { ingress: [/\/target-control-port\./, hasAnnotatedService] },
  *ingress(bound, cluster) {
    for (const group of builtTargetGroups(bound, cluster)) {
      const [port, type] = [controlPort(group), targetType(group)]
      if (valueOf(portValue, port.value) === undefined || type.value !== 'instance' || reachesPodsDirectly(group))
        continue
      if (type.from === 'default' && group.member.paramsUnknown) continue
      const fault: Fault = {
        ...blame(group, port, type),
        // A flag of the controller can move the default.
        severity: type.from === 'default' || bound.params === 'unseen' ? 'warn' : 'deny',
        message: `${describeSetting(group, port)} does not go with ${describeSetting(group, type)}. With both, ${stopsUpdating(group.member, cluster)}.`,
        fix: 'Use ip targets, or remove the control port.',
      }
      yield* ifRead(port.name, fault, bound, cluster)
    }
  },
})
