import { defineRule } from '../../../../model/rule.js'
import { deployment, service } from '../../../../toolkit/examples.js'
import { effectOfPlainText, needsTls } from '../../../../toolkit/hops/port-protocol.js'
import { eitherOf } from '../../../../util/text.js'
import { albIngress, source } from '../../examples.js'
import { checksTrafficPort, targetOf } from '../../pod-ports.js'
import {
  backendProtocol,
  blame,
  checkProtocol,
  describeSetting,
  serviceKey,
  targetGroupsOf,
} from '../../target-groups.js'

export const backendProtocolMismatch = defineRule({
  id: 'alb-backend-protocol',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  rechecksOn: ['Service'],
  summary: 'The ALB sends plain HTTP to a port that speaks TLS.',
  why: 'Requests get 400 or 502. The controller reads neither probes nor appProtocol; only the annotation turns TLS on.',
  source: source('model_build_target_group'),
  examples: () => ({
    given: [
      service('shop/web'),
      deployment('shop/web', { readinessProbe: { httpGet: { port: 8080, scheme: 'HTTPS' } } }),
    ],
    bad: [albIngress('shop/site')],
    good: [albIngress('shop/site', { 'backend-protocol': 'HTTPS' })],
  }),
  *ingress(bound, cluster) {
    for (const group of targetGroupsOf(bound, cluster)) {
      const [backend, check] = [backendProtocol(group), checkProtocol(group)]
      const target = backend.value === 'HTTP' && targetOf(group, cluster)
      const evidence = target && needsTls(target, cluster)
      // alb-health-check-tls reports the same cause.
      if (!evidence || (check.value === 'HTTPS' && checksTrafficPort(group, cluster))) continue
      const plainCheck = check.value === 'HTTP' && check.from !== 'default' && checksTrafficPort(group, cluster)
      yield {
        ...blame(group, backend),
        subject: group.backend.name,
        message: `${describeSetting(group, backend)} sends plain HTTP to ${serviceKey(group)}:${group.backend.port}, but ${evidence.because}. ${effectOfPlainText(evidence)}.`,
        fix: eitherOf(
          `Set backend-protocol: HTTPS${plainCheck ? ' and remove healthcheck-protocol' : ''}`,
          evidence.howToChange,
        ),
      }
    }
  },
})
