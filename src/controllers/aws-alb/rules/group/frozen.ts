import type { BoundIngress } from '../../../../model/controller.js'
import { Index } from '../../../../model/indexes.js'
import type { Manifest } from '../../../../model/manifest.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { service } from '../../../../toolkit/examples.js'
import { backendsOf } from '../../../../toolkit/routing/bound.js'
import { PREFIX } from '../../annotations/prefix.js'
import { albIngress, source } from '../../examples.js'
import { activeGroupMember } from '../../member.js'
import { instanceNeedsNodePort } from '../annotations/targets/instance-needs-node-port.js'

// A group that is being synced has many such members, and none of them says anything yet.
const MOST_EXAMINED = 8

const waitingMembers = new Index<BoundIngress>('ALB group members without an address', {
  ingress: bound => {
    const member = bound.ingress.addresses.length === 0 ? activeGroupMember(bound) : undefined
    return member ? [[member.balancer.id, bound]] : []
  },
})

const TARGET_TYPE = `${PREFIX}target-type`

/** Tells of most members that they need no node port, without building their rules. */
function asksForIpTargets(bound: BoundIngress, cluster: ClusterView): boolean {
  const { namespace, annotations } = bound.ingress
  if (bound.params !== undefined || annotations.get(TARGET_TYPE) !== 'ip') return false
  return !backendsOf(bound).some(({ name }) => cluster.service(namespace, name)?.annotations.has(TARGET_TYPE))
}

export const groupFrozen = defineRule({
  id: 'alb-group-frozen',
  severity: 'warn',
  harms: 'self',
  summary:
    "Another member of the IngressGroup has instance targets without a node port, so the group's ALB is not updated.",
  why: `The group is built as a whole. Members without an address are examined, if there are at most ${MOST_EXAMINED}.`,
  source: source('model_builder'),
  indexes: [waitingMembers],
  examples: () => {
    const member = (key: string, type: string): Manifest =>
      albIngress(key, { 'group.name': 'main', 'target-type': type }, { host: `${key.slice(0, 4)}.example.com` })
    return {
      given: [service('blog/web'), service('shop/web')],
      bad: [member('blog/site', 'instance'), member('shop/site', 'ip')],
      good: [member('blog/site', 'ip'), member('shop/site', 'ip')],
    }
  },
  *ingress(bound, cluster) {
    const group = activeGroupMember(bound)?.balancer.id
    // An audit reports that member itself.
    if (!group || cluster.isAudit || cluster.size(waitingMembers, group) > MOST_EXAMINED) return
    for (const other of cluster.lookup(waitingMembers, group)) {
      if (asksForIpTargets(other, cluster) || cluster.appliedTogether(other.ingress)) continue
      const [fault] = instanceNeedsNodePort.ingress?.(other, cluster) ?? []
      if (!fault) continue
      yield {
        subject: other.ingress.key,
        field: 'spec',
        sharedCause: other.ingress.key,
        message: `This takes no effect until Ingress ${other.ingress.key} of its group is mended: ${fault.message}`,
        fix: `In ${other.ingress.key}: ${fault.fix}`,
      }
      return
    }
  },
})
