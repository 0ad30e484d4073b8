import type { BoundIngress } from '../../../../model/controller.js'
import { DistinctIndex } from '../../../../model/indexes.js'
import type { Ingress } from '../../../../model/records.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { isSolver } from '../../../../toolkit/routing/bound.js'
import { dnsSetting, hasDnsAnnotation } from '../../../../toolkit/shared/external-dns.js'
import { albClass, albIngress, groupMember, source } from '../../examples.js'
import { groupVote } from '../../group/summary.js'
import { slotOf, votesOf } from '../../group/votes.js'
import { activeMember, defaultSchemeOf, type Member } from '../../member.js'
import { paramsOf } from '../../params.js'
import { formerSelf } from './rivals.js'

/** Weighted or failover records, a CDN in front, or no record for the host at all. */
function steersDns(ingress: Ingress): boolean {
  return (
    ['set-identifier', 'aws-weight', 'target', 'exclude'].some(name => dnsSetting(ingress, name) !== undefined) ||
    dnsSetting(ingress, 'ingress-hostname-source')?.toLowerCase() === 'annotation-only' ||
    (dnsSetting(ingress, 'controller') ?? 'dns-controller') !== 'dns-controller'
  )
}

/** The hosts that DNS must lead to the member's ALB, each with its field. */
function publishedHosts({ bound }: Member): Map<string, string> {
  const { ingress } = bound
  const rules = steersDns(ingress) || isSolver(ingress) || !paramsOf(bound) ? [] : ingress.spec.rules
  return new Map(
    rules.filter(({ host, paths }) => host && paths.length > 0).map(({ host, field }) => [host, `${field}.host`]),
  )
}

const balancersByHost = new DistinctIndex<Member>('ALBs by class and host', {
  ingress: bound => {
    const member = activeMember(bound)
    if (!member) return []
    return [...publishedHosts(member).keys()].map(host => [`${bound.className} ${host}`, member.balancer.id, member])
  },
})

function hasHostOnOtherAlb(bound: BoundIngress, cluster: ClusterView): boolean {
  const own = activeMember(bound)?.balancer.id
  return bound.ingress.spec.rules.some(({ host }) =>
    cluster.distinct(balancersByHost, `${bound.className} ${host}`).some(({ variant }) => variant !== own),
  )
}

function schemeOf(member: Member, cluster: ClusterView): string {
  return groupVote(member, slotOf('scheme'), cluster)?.variant ?? defaultSchemeOf(member) ?? 'internal'
}

/** `dns-name-conflict` reports a pair that shows external-dns, unless one takes its scheme from its group. */
function isDnsConflict(pair: readonly Member[], cluster: ClusterView): boolean {
  return (
    pair.some(({ bound }) => hasDnsAnnotation(bound.ingress)) &&
    pair.every(member => votesOf(member).has(slotOf('scheme')) || schemeOf(member, cluster) === 'internal')
  )
}

function servesSameClients(a: Member, b: Member, cluster: ClusterView): boolean {
  // A class that cannot be seen may put the two in one group.
  if (a.paramsUnknown && !a.balancer.shared && !b.balancer.shared) return false
  return (
    a.listeners.some(({ port }) => b.listeners.some(other => other.port === port)) &&
    schemeOf(a, cluster) === schemeOf(b, cluster)
  )
}

export const splitHost = defineRule({
  id: 'alb-host-on-two-balancers',
  severity: 'warn',
  harms: 'others',
  isConflict: true,
  summary: 'One host is served by two ALBs of the same class and scheme.',
  why: 'Ingresses share an ALB only within a group. A DNS name normally leads to one ALB, so the routes on the other get no traffic.',
  source: source('group_loader'),
  examples: () => ({
    given: [albClass(), groupMember('shop/api', {}, { host: 'shop.example.com', path: '/api' })],
    bad: [albIngress('shop/site')],
    good: [albIngress('shop/site', { 'group.name': 'edge' })],
  }),
  indexes: [balancersByHost],
  wakesOn: { ingress: [hasHostOnOtherAlb] },
  *ingress(bound, cluster) {
    const member = activeMember(bound)
    if (!member) return
    const reported = new Set<string>()
    for (const [host, field] of publishedHosts(member)) {
      const rival = cluster
        .distinct(balancersByHost, `${bound.className} ${host}`)
        .find(
          ({ variant, sample }) => variant !== member.balancer.id && servesSameClients(member, sample, cluster),
        )?.sample
      if (!rival || reported.has(rival.balancer.id) || isDnsConflict([member, rival], cluster)) continue
      reported.add(rival.balancer.id)
      const other = rival.bound.ingress
      const moving = cluster.previous && !formerSelf(member, cluster)
      yield {
        subject: host,
        field,
        other,
        message: `${host} is also served by Ingress ${other.key}, on ${rival.balancer.shared ? rival.balancer.label : 'an ALB of its own'}. DNS normally leads to only one of the two ALBs.`,
        fix: moving
          ? `Move ${other.key} to the same group too.`
          : rival.groupName
            ? `Use another host, or set group.name: ${rival.groupName} here. DNS must then follow this Ingress to that ALB.`
            : 'Use another host, or put both Ingresses in one group with group.name. That replaces their ALBs, so DNS must follow.',
      }
    }
  },
})
