import type { BoundIngress } from '../../../../model/controller.js'
import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { balancerLock } from '../../../../rules/routes/claims.js'
import { annotation } from '../../annotations/prefix.js'
import { CERTIFICATE, groupMember, source } from '../../examples.js'
import { groupVote, HTTP_ONLY, othersIn, routesOnHttpOnly } from '../../group/summary.js'
import { fieldOfSetting, slotOf } from '../../group/votes.js'
import { activeGroupMember, sameMember, type Member } from '../../member.js'
import { paramsOverride } from '../../params.js'
import { anyStanding, firmest, isUnsure } from './rivals.js'

const REDIRECT = slotOf('ssl-redirect')

function redirectField(member: Member): string {
  return fieldOfSetting(member, 'ssl-redirect', Boolean(paramsOverride(member.params, 'ssl-redirect')))
}

/** Parameters that cannot be seen may hold a certificate, which moves the default listener to HTTPS. */
function mayListenOnHttps({ paramsUnknown, bound }: Member): boolean {
  return paramsUnknown && annotation(bound.ingress, 'listen-ports') === undefined
}

function otherRedirectors(member: Member, cluster: ClusterView): Member[] {
  return othersIn(member, REDIRECT, cluster).flatMap(variant => variant.all())
}

function hasHttpOnlyMember(bound: BoundIngress, cluster: ClusterView): boolean {
  const member = activeGroupMember(bound)
  return member !== undefined && (routesOnHttpOnly(member) || othersIn(member, HTTP_ONLY, cluster).length > 0)
}

function losesRules(member: Member, port: number, cluster: ClusterView): Fault | undefined {
  const redirector =
    member.sslRedirectPort === undefined ? firmest(otherRedirectors(member, cluster), member, cluster) : member
  if (!redirector) return undefined
  const other = sameMember(redirector, member) ? undefined : redirector.bound.ingress
  return {
    subject: `${member.balancer.id} ${member.bound.ingress.key}`,
    field: fieldOfSetting(member, 'listen-ports'),
    other,
    otherField: other && redirectField(redirector),
    severity: mayListenOnHttps(member) || isUnsure(member, redirector) ? 'warn' : 'deny',
    message: `This Ingress listens on HTTP only, but ssl-redirect${other ? ` on Ingress ${other.key}` : ''} removes all rules from the HTTP listeners of ${member.balancer.label}. Its routes get no traffic.`,
    fix: `Add {"HTTPS": ${port}} to listen-ports.`,
  }
}

function removesRules(member: Member, port: number, cluster: ClusterView): Fault | undefined {
  const plain = othersIn(member, HTTP_ONLY, cluster)[0]?.all() ?? []
  const victim = firmest(
    plain.filter(({ sslRedirectPort }) => sslRedirectPort === undefined),
    member,
    cluster,
  )
  // Where the group redirects already, this member takes nothing more away.
  if (!victim || anyStanding(otherRedirectors(member, cluster), cluster)) return undefined
  const other = victim.bound.ingress
  return {
    subject: `${member.balancer.id} ${other.key}`,
    field: redirectField(member),
    other,
    otherField: fieldOfSetting(victim, 'listen-ports'),
    severity: mayListenOnHttps(victim) || isUnsure(member, victim) ? 'warn' : 'deny',
    message: `ssl-redirect removes all rules from the HTTP listeners of ${member.balancer.label}. Ingress ${other.key} listens on HTTP only, so its routes get no traffic.`,
    fix: `First add {"HTTPS": ${port}} to listen-ports of ${other.key}, or leave ssl-redirect out.`,
  }
}

const secure = { 'certificate-arn': CERTIFICATE, 'listen-ports': '[{"HTTP": 80}, {"HTTPS": 443}]' }

export const httpOnlyMember = defineRule({
  id: 'alb-group-http-only-member',
  severity: 'deny',
  harms: 'others',
  isConflict: true,
  summary: 'An IngressGroup has ssl-redirect, and a member that routes on HTTP only.',
  why: 'ssl-redirect on one member turns every HTTP listener of the group into a bare redirect. The rules of that member vanish with no error.',
  source: source('model_build_listener_rules', 'model_build_listener'),
  examples: () => ({
    given: [groupMember('blog/site', { ...secure, 'ssl-redirect': '443' })],
    bad: [groupMember('shop/site', { 'listen-ports': '[{"HTTP": 80}]' })],
    good: [groupMember('shop/site', secure)],
  }),
  locks: {
    *ingress(bound) {
      const member = activeGroupMember(bound)
      if (member && routesOnHttpOnly(member)) yield { name: balancerLock(bound), key: HTTP_ONLY, variant: 'routes' }
      if (member?.sslRedirectPort !== undefined)
        yield { name: balancerLock(bound), key: HTTP_ONLY, variant: 'redirects' }
    },
  },
  wakesOn: { ingress: [hasHttpOnlyMember] },
  *ingress(bound, cluster) {
    const member = activeGroupMember(bound)
    const port = member && groupVote(member, REDIRECT, cluster)?.member.sslRedirectPort
    if (!member || port === undefined) return
    // Without that listener the redirect is itself the fault.
    if (!groupVote(member, slotOf('listen-ports', port), cluster, protocol => protocol === 'HTTPS')) return
    const faults = [
      routesOnHttpOnly(member) && losesRules(member, port, cluster),
      member.sslRedirectPort !== undefined && removesRules(member, port, cluster),
    ]
    for (const fault of faults) if (fault) yield fault
  },
})
