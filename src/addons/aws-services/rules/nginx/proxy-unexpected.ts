import { defineRule } from '../../../../model/rule.js'
import { controllerSource, nginxBehind, nlb, WEB_PORTS } from '../../examples.js'
import { underEachOwner } from '../../judge.js'
import { proxySetting } from '../../proxy-protocol.js'
import { at, named } from '../../settings.js'
import { nginxPorts } from './behind.js'

export const proxyUnexpected = defineRule({
  id: 'aws-lb-proxy-protocol-unexpected',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'The load balancer sends the PROXY header to an ingress-nginx that does not expect it.',
  why: 'nginx reads the header as the request, so every request gets a 400 or a failed handshake. It only warns, since the ConfigMap may follow.',
  source: `${controllerSource('model_build_target_group')}; kubernetes/ingress-nginx rootfs/etc/nginx/template/nginx.tmpl`,
  examples: () => ({
    bad: [...nginxBehind({}), nlb({ 'proxy-protocol': '*' }, WEB_PORTS)],
    good: [...nginxBehind({ 'use-proxy-protocol': 'true' }), nlb({ 'proxy-protocol': '*' }, WEB_PORTS)],
  }),
  service: underEachOwner(function* (plan, cluster) {
    for (const { port, configMap, expectsProxy } of nginxPorts(plan.service, cluster)) {
      const name = proxySetting(plan, [port])
      if (!configMap || expectsProxy || !name) continue
      yield {
        subject: configMap.key,
        field: at(plan.service, name).field,
        message: `${named(name)} sends a PROXY header to ingress-nginx, but use-proxy-protocol is not enabled in ConfigMap ${configMap.key}. Every request fails.`,
        fix: 'Set use-proxy-protocol: "true" in that ConfigMap, or stop sending the header.',
      }
    }
  }),
})
