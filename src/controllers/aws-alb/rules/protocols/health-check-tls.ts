import { defineRule } from '../../../../model/rule.js'
import { effectOfPlainText, needsTls } from '../../../../toolkit/hops/port-protocol.js'
import { albIngress, source } from '../../examples.js'
import { checksTrafficPort, speaksOnlyTls, targetOf } from '../../pod-ports.js'
import { backendProtocol, blame, checkProtocol, describeSetting, targetGroupsOf } from '../../target-groups.js'
import { hasAnnotatedService } from '../triggers.js'

export const healthCheckTls = defineRule({
  id: 'alb-health-check-tls',
  severity: 'deny',
  harms: 'self',
  rechecksOn: ['Service'],
  summary: 'The health check speaks HTTPS to the port that takes requests in plain HTTP.',
  why: 'No target becomes healthy. The ALB has no failover, and pods with its readiness gate never become ready.',
  source: source('model_build_target_group'),
  examples: () => ({
    bad: [albIngress('shop/site', { 'backend-protocol': 'HTTP', 'healthcheck-protocol': 'HTTPS' })],
    good: [albIngress('shop/site', { 'backend-protocol': 'HTTPS', 'healthcheck-protocol': 'HTTPS' })],
  }),
  wakesOn: { ingress: [/\/healthcheck-protocol$/, hasAnnotatedService] },
  *ingress(bound, cluster) {
    for (const group of targetGroupsOf(bound, cluster)) {
      const [backend, check] = [backendProtocol(group), checkProtocol(group)]
      if (backend.value !== 'HTTP' || check.value !== 'HTTPS' || !checksTrafficPort(group, cluster)) continue
      const tlsPods = speaksOnlyTls(group, group.servicePort?.targetPort, cluster)
      const target = targetOf(group, cluster)
      const known = target?.application?.tls && needsTls(target, cluster)
      const byPods = tlsPods && `The pods of ${tlsPods.key} speak TLS, so requests fail.`
      const tlsEffect = known ? `But ${known.because}. ${effectOfPlainText(known)}.` : byPods
      const effect = tlsEffect ?? 'The TLS handshake fails and no target becomes healthy.'
      yield {
        ...blame(group, check, backend),
        message: `${describeSetting(group, check)} checks the port that ${describeSetting(group, backend)} sends plain requests to. ${effect}`,
        fix: tlsEffect
          ? 'Set backend-protocol: HTTPS.'
          : 'Remove healthcheck-protocol, or set backend-protocol: HTTPS if the pods speak TLS.',
      }
    }
  },
})
