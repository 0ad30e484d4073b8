import type { BoundIngress } from '../../../../model/controller.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import {
  balancerNames,
  balancersNamed,
  mayNotBeBuilt,
  nameLock,
  type NamedBalancer,
} from '../../../../toolkit/shared/aws-balancer-names.js'
import { albIngress, source } from '../../examples.js'
import { describeValue, fieldOfVote, slotOf, votesOf, type Vote } from '../../group/votes.js'
import { activeMember, type Member } from '../../member.js'
import { paramsOf } from '../../params.js'
import { hasParams } from '../triggers.js'
import { formerSelf, isUnsure, mayGiveWay } from './rivals.js'

function nameOf(bound: BoundIngress | undefined): Vote | undefined {
  const member = bound && activeMember(bound)
  return member && votesOf(member).get(slotOf('load-balancer-name'))
}

const albNames = balancerNames.fedBy({
  ingress: bound => {
    const name = nameOf(bound)
    if (!name) return []
    return [[name.text, { object: bound.ingress, balancerId: name.member.balancer.id, field: fieldOfVote(name) }]]
  },
})

function rivalMember({ object }: NamedBalancer, cluster: ClusterView): Member | undefined {
  const bound = object.kind === 'Ingress' ? cluster.ingress(object.namespace, object.name) : undefined
  return bound && activeMember(bound)
}

function mayShareAlb(member: Member, holder: NamedBalancer, cluster: ClusterView): boolean {
  const rival = rivalMember(holder, cluster)
  return rival ? isUnsure(member, rival) : !paramsOf(member.bound)
}

export const nameTaken = defineRule({
  id: 'alb-name-taken',
  severity: 'deny',
  harms: 'others',
  isConflict: true,
  stopsBalancer: true,
  summary: 'load-balancer-name is already the name of another ALB or of an NLB.',
  why: 'A shared name does not form a group. Each asks for a load balancer of its own, and AWS refuses the second.',
  source: source('model_build_load_balancer'),
  examples: () => ({
    given: [albIngress('blog/site', { 'load-balancer-name': 'public' }, { host: 'blog.example.com' })],
    bad: [albIngress('shop/site', { 'load-balancer-name': 'public' })],
    good: [albIngress('shop/site', { 'load-balancer-name': 'shop' })],
  }),
  indexes: [albNames],
  locks: {
    *ingress(bound) {
      const name = nameOf(bound)
      if (name) yield nameLock(name.text, name.member.balancer.id)
    },
  },
  wakesOn: { ingress: [/\/load-balancer-name$/, hasParams] },
  *ingress(bound, cluster) {
    const name = nameOf(bound)
    if (!name) return
    const { member, text } = name
    const holders = balancersNamed(text, cluster)
    const rivals = holders.filter(({ balancerId }) => balancerId !== member.balancer.id)
    const rival = rivals.find(({ object }) => !mayGiveWay(object, member, cluster)) ?? rivals[0]
    if (!rival) return
    const other = rival.object
    // Members move to another group one by one, and take the name along.
    const keepsName = nameOf(cluster.previous)?.text === text
    const groupHasName = holders.some(
      ({ balancerId, object }) => balancerId === member.balancer.id && !cluster.appliedTogether(object),
    )
    const onMyAlb = cluster.isAudit
      ? [bound.ingress, ...holders.filter(holder => !rivals.includes(holder)).map(({ object }) => object)]
      : [formerSelf(member, cluster)?.bound.ingress ?? []].flat()
    // The name counts only when an ALB is created.
    const exists = onMyAlb.some(({ addresses }) => addresses.length > 0)
    // Whichever was built holds the name, whatever its age.
    const isBuilt = rivals.some(({ object }) => object.addresses.length > 0)
    if (cluster.isAudit && exists && !isBuilt) return
    const group = rivalMember(rival, cluster)?.groupName
    const share = group === undefined ? '' : `, or join group ${group} to share its ALB`
    yield {
      subject: text,
      field: fieldOfVote(name),
      other,
      otherField: rival.field,
      severity:
        keepsName || groupHasName || exists || mayShareAlb(member, rival, cluster) || mayNotBeBuilt(rival, cluster)
          ? 'warn'
          : 'deny',
      blame: isBuilt && !exists ? 'mine' : undefined,
      // Of two that have no ALB yet, the older is the one to get it.
      stopsBalancer: !exists && (isBuilt || bound.ingress.createdAt >= other.createdAt),
      message: `load-balancer-name ${describeValue(name)} also names the separate load balancer of ${other.kind} ${other.key}. AWS refuses to create a second one of that name.`,
      fix: `Choose another name${share}.`,
    }
  },
})
