import { defineRule } from '../../../../model/rule.js'
import { quote } from '../../../../util/text.js'
import { CERTIFICATE, controllerSource, legacySource, nginxBehind, nlb, WEB_PORTS } from '../../examples.js'
import { underEachOwner } from '../../judge.js'
import { tlsPorts } from '../../listeners.js'
import { named, setting } from '../../settings.js'
import { nginxPorts } from './behind.js'

const TLS = { 'ssl-cert': CERTIFICATE, 'ssl-ports': '443' }

export const plainToHttps = defineRule({
  id: 'aws-lb-plain-to-https-port',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: "The load balancer ends TLS and passes plain text to ingress-nginx's HTTPS port.",
  why: 'nginx answers every request with 400, "The plain HTTP request was sent to HTTPS port".',
  source: `${controllerSource('model_build_listener')}; ${legacySource('aws')}`,
  examples: () => ({
    given: nginxBehind({}),
    bad: [nlb(TLS, WEB_PORTS)],
    good: [nlb({ ...TLS, 'backend-protocol': 'ssl' }, WEB_PORTS)],
  }),
  service: underEachOwner(function* (plan, cluster) {
    const protocol = setting(plan.service, 'backend-protocol')
    if (protocol === 'ssl' || (protocol === 'https' && plan.owner === 'classic')) return
    const decrypted = tlsPorts(plan)
    for (const { port, speaks } of decrypted.length > 0 ? nginxPorts(plan.service, cluster) : []) {
      if (speaks !== 'https' || !decrypted.includes(port)) continue
      yield {
        subject: String(port.port),
        field: `${port.field}.targetPort`,
        message: `The load balancer ends TLS on port ${port.port} and sends plain HTTP to targetPort ${quote(port.targetPort)}, where ingress-nginx expects TLS. Every request gets a 400.`,
        fix: `Point targetPort at the http port, or set ${named('backend-protocol')}: ssl.`,
      }
    }
  }),
})
