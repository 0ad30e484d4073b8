import { defineRule } from '../../../../model/rule.js'
import { albIngress, source } from '../../examples.js'
import { groupVote, othersIn, RESTRICTED, restrictionsOf } from '../../group/summary.js'
import { describeValue, fieldOfVote, slotOf } from '../../group/votes.js'
import { activeMember, sameMember } from '../../member.js'
import { hasParams } from '../triggers.js'
import { anyStanding } from './rivals.js'

const SECURITY_GROUPS = slotOf('security-groups')

export const sourcesIgnored = defineRule({
  id: 'alb-source-restriction-ignored',
  severity: 'warn',
  harms: 'balancer',
  impact: 'unprotected',
  summary: 'inbound-cidrs or prefix lists are set on an ALB that has security-groups.',
  why: 'They only fill the security group that the controller creates. With security-groups on any member there is none, so they restrict nobody.',
  source: source('model_build_load_balancer', 'model_build_managed_sg'),
  examples: () => ({
    bad: [albIngress('shop/admin', { 'inbound-cidrs': '192.0.2.0/24', 'security-groups': 'sg-0123456789abcdef0' })],
    good: [albIngress('shop/admin', { 'inbound-cidrs': '192.0.2.0/24' })],
  }),
  wakesOn: { ingress: [/\/(?:security-groups|inbound-cidrs|security-group-prefix-lists)$/, hasParams] },
  *ingress(bound, cluster) {
    const member = activeMember(bound)
    const groups = member && groupVote(member, SECURITY_GROUPS, cluster)
    if (!groups) return
    const setter = sameMember(groups.member, member) ? undefined : groups.member.bound.ingress
    for (const restriction of restrictionsOf(member)) {
      yield {
        subject: `${bound.ingress.key} ${restriction.name} ${restriction.variant}`,
        field: fieldOfVote(restriction),
        other: setter,
        message: `${restriction.name} ${describeValue(restriction)} restricts nobody, because ${setter ? `Ingress ${setter.key} of ${member.balancer.label}` : 'this Ingress'} sets security-groups.`,
        fix: `Put the restriction in those security groups and remove ${restriction.name}, or do without security-groups.`,
      }
    }
    const restricted = setter ? undefined : othersIn(member, RESTRICTED, cluster)[0]?.sample
    const [lost] = restricted ? restrictionsOf(restricted) : []
    if (
      !lost ||
      anyStanding(
        othersIn(member, SECURITY_GROUPS, cluster).map(({ sample }) => sample),
        cluster,
      )
    )
      return
    const other = lost.member.bound.ingress
    yield {
      subject: `${other.key} ${lost.name} ${lost.variant}`,
      field: fieldOfVote(groups),
      other,
      otherField: fieldOfVote(lost),
      message: `security-groups acts on all of ${member.balancer.label}, so ${lost.name} ${describeValue(lost)} of Ingress ${other.key} restricts nobody.`,
      fix: 'Put that restriction in the security groups, or remove security-groups.',
    }
  },
})
