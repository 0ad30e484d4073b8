import { defineRule } from '../../../../model/rule.js'
import { valueOf } from '../../../../toolkit/annotations/values.js'
import { offer, removing } from '../../../../toolkit/patches.js'
import { fieldOf } from '../../annotations/prefix.js'
import { coversAny, successCodesValue } from '../../annotations/success-codes.js'
import { albIngress, source } from '../../examples.js'
import { checkedPodPort, checksTrafficPort, probedBy, speaksOnlyTls } from '../../pod-ports.js'
import {
  backendProtocol,
  blame,
  checkProtocol,
  describeSetting,
  setting,
  targetGroupsOf,
  type TargetGroup,
} from '../../target-groups.js'
import { hasAnnotatedService } from '../triggers.js'

/** A TLS server answers a plain request with 400 or a redirect, and the check may be set to accept that. */
function acceptsRefusal(group: TargetGroup): boolean {
  return coversAny(valueOf(successCodesValue, setting(group, 'success-codes', '200').value) ?? [], 300, 400)
}

export const healthCheckPlain = defineRule({
  id: 'alb-health-check-plain',
  severity: 'warn',
  harms: 'self',
  rechecksOn: ['Service'],
  summary: 'The health check speaks plain HTTP to a TLS port.',
  why: 'The targets stay unhealthy, unless the server happens to speak both protocols on that port.',
  source: source('model_build_target_group'),
  examples: () => ({
    bad: [albIngress('shop/site', { 'backend-protocol': 'HTTPS', 'healthcheck-protocol': 'HTTP' })],
    good: [albIngress('shop/site', { 'backend-protocol': 'HTTPS' })],
  }),
  wakesOn: { ingress: [/\/healthcheck-(?:protocol|port)$/, hasAnnotatedService] },
  *ingress(bound, cluster) {
    for (const group of targetGroupsOf(bound, cluster)) {
      const [backend, check] = [backendProtocol(group), checkProtocol(group)]
      if (check.value !== 'HTTP' || acceptsRefusal(group)) continue
      const port = checkedPodPort(group)
      if (checksTrafficPort(group, cluster)) {
        // With an HTTP backend the requests fail too, which alb-backend-protocol reports.
        if (backend.value !== 'HTTPS' || probedBy(group, port, 'HTTP', cluster)) continue
        yield {
          ...blame(group, check, backend),
          message: `${describeSetting(group, check)} checks the port that ${describeSetting(group, backend)} says is TLS. Targets stay unhealthy unless the server speaks both.`,
          fix: 'Remove healthcheck-protocol; it then follows backend-protocol.',
          patch: offer(removing(fieldOf(check.name))),
        }
        continue
      }
      const tlsPods = speaksOnlyTls(group, port, cluster)
      if (!tlsPods) continue
      yield {
        ...blame(group, check, setting(group, 'healthcheck-port', 'traffic-port')),
        message: `${describeSetting(group, check)} checks pod port ${port ?? ''}, which ${tlsPods.kind} ${tlsPods.key} probes over HTTPS. Targets stay unhealthy.`,
        fix: 'Set healthcheck-protocol: HTTPS, or check a plain port.',
      }
    }
  },
})
