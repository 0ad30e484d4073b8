import { defineRule } from '../../../../model/rule.js'
import { annotation } from '../../annotations/prefix.js'
import { albIngress, CERTIFICATE, source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { describeListener } from '../../listeners.js'
import type { Member } from '../../member.js'
import { hasMalformedSslRedirect, listenersServing } from '../../redirects.js'
import { blame, describeSetting, protocolVersion, targetGroupsOf } from '../../target-groups.js'
import { hasAnnotatedService } from '../triggers.js'

/** A later member can add the redirect; parameters that cannot be seen may hold it, or a certificate. */
function mayYetWork(member: Member): boolean {
  const listensOnHttps = member.listeners.some(({ protocol }) => protocol === 'HTTPS')
  if (listensOnHttps) return member.groupName !== undefined || member.paramsUnknown
  return member.paramsUnknown && annotation(member.bound.ingress, 'listen-ports') === undefined
}

export const versionNeedsHttps = defineRule({
  id: 'alb-version-needs-https',
  severity: 'deny',
  harms: 'balancer',
  rechecksOn: ['Service'],
  summary: 'A gRPC or HTTP/2 backend is routed from an HTTP listener.',
  why: 'AWS attaches such target groups to HTTPS listeners only, so the whole ALB stops updating.',
  source: source('model_build_listener_rules', 'rule_optimizer'),
  examples: () => ({
    bad: [albIngress('shop/api', { 'backend-protocol-version': 'GRPC', 'listen-ports': '[{"HTTP": 80}]' })],
    good: [albIngress('shop/api', { 'backend-protocol-version': 'GRPC', 'certificate-arn': CERTIFICATE })],
  }),
  wakesOn: { ingress: [/\/backend-protocol-version$/, hasAnnotatedService] },
  *ingress(bound, cluster) {
    for (const group of targetGroupsOf(bound, cluster)) {
      const version = protocolVersion(group)
      if (version.value !== 'GRPC' && version.value !== 'HTTP2') continue
      const listeners = group.users.flatMap(user => listenersServing(group.member, user, cluster))
      const plain = listeners.find(({ protocol }) => protocol === 'HTTP')
      if (!plain || hasMalformedSslRedirect(group.member)) continue
      const located = blame(group, version)
      yield {
        ...located,
        // The listeners are the Ingress's, so an edit of it can follow.
        onDependency: located.onDependency && { field: located.onDependency.field },
        severity: mayYetWork(group.member) ? 'warn' : 'deny',
        message: `${describeSetting(group, version)} is routed from listener ${describeListener(plain)}. AWS allows that on HTTPS only, so ${stopsUpdating(group.member, cluster)}.`,
        fix: 'Listen on HTTPS only, or add an HTTPS port to listen-ports and set ssl-redirect.',
      }
    }
  },
})
