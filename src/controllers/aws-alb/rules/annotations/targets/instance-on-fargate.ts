import { defineRule } from '../../../../../model/rule.js'
import { manifest, service } from '../../../../../toolkit/examples.js'
import { nodesByKind } from '../../../../../toolkit/shared/aws-nodes.js'
import { fargateEvidence } from '../../../../../toolkit/shared/fargate.js'
import { albIngress, source } from '../../../examples.js'
import { blame, describeSetting, targetType } from '../../../target-groups.js'
import { hasInstanceTargets } from '../../triggers.js'
import { builtTargetGroups } from '../in-use.js'

export const instanceOnFargate = defineRule({
  id: 'alb-fargate-instance-targets',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  onlyIfFieldIsClean: true,
  summary: 'Instance targets, the default, are used while the pods run on Fargate.',
  why: 'Fargate nodes are never instance targets. It only warns, since EC2 nodes may come and a flag can move the default.',
  source: source('model_build_target_group'),
  indexes: [nodesByKind],
  examples: () => ({
    given: [manifest('v1', 'Node', 'fargate-ip-10-0-0-11', {}, {}), service('shop/web', { type: 'NodePort' })],
    bad: [albIngress('shop/site', { 'target-type': 'instance' })],
    good: [albIngress('shop/site', { 'target-type': 'ip' })],
  }),
  wakesOn: { ingress: [hasInstanceTargets] },
  *ingress(bound, cluster) {
    for (const group of builtTargetGroups(bound, cluster)) {
      const type = targetType(group)
      if (!group.service || type.value !== 'instance' || (type.from === 'default' && group.member.paramsUnknown))
        continue
      const { witness, onlyFargate } = fargateEvidence(group.service, cluster)
      if (!witness && !onlyFargate) continue
      const evidence =
        witness && !onlyFargate
          ? `${witness.kind} ${witness.key} runs on Fargate, which AWS supports only with ip targets`
          : 'every Node is a Fargate node, so the ALB has no targets and answers 503'
      yield {
        field: blame(group, type).field,
        subject: group.service.name,
        message: `${describeSetting(group, type)} registers EC2 nodes, but ${evidence}.`,
        fix: type.from === 'params' ? 'Use a class with ip targets.' : 'Set target-type: ip.',
      }
    }
  },
})
