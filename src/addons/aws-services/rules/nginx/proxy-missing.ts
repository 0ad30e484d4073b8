import { defineRule } from '../../../../model/rule.js'
import { classless, legacySource, nginxBehind, nlb, WEB_PORTS } from '../../examples.js'
import { underEachOwner } from '../../judge.js'
import { OWNER_NAMES } from '../../ownership.js'
import { howToSendProxy, proxyHeader } from '../../proxy-protocol.js'
import { at, named, setting } from '../../settings.js'
import { nginxPorts } from './behind.js'

export const proxyMissing = defineRule({
  id: 'aws-lb-proxy-protocol-missing',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'ingress-nginx expects the PROXY header, and the load balancer does not send it.',
  why: 'nginx logs "broken header" and drops every connection. It only warns, since the header can be turned on by hand in AWS.',
  source: `${legacySource('aws')}; kubernetes/ingress-nginx rootfs/etc/nginx/template/nginx.tmpl`,
  examples: () => ({
    given: nginxBehind({ 'use-proxy-protocol': 'true' }),
    bad: [classless({ type: 'nlb', 'proxy-protocol': '*' }, WEB_PORTS)],
    good: [nlb({ 'proxy-protocol': '*' }, WEB_PORTS)],
  }),
  service: underEachOwner(function* (plan, cluster) {
    const { service, owner } = plan
    const isIgnored = owner === 'legacy-nlb' && setting(service, 'proxy-protocol') !== undefined
    for (const { port, configMap, expectsProxy } of nginxPorts(service, cluster)) {
      if (!configMap || !expectsProxy || proxyHeader(plan, port) !== 'off') continue
      const cause = isIgnored
        ? `${OWNER_NAMES[owner]} ignores ${named('proxy-protocol')}`
        : `port ${port.port} gets no PROXY header`
      yield {
        subject: configMap.key,
        field: isIgnored ? at(service, 'proxy-protocol').field : port.field,
        message: `ConfigMap ${configMap.key} enables use-proxy-protocol, but ${cause}. ingress-nginx drops every connection.`,
        fix: `${howToSendProxy(plan)}. Or turn use-proxy-protocol off.`,
      }
    }
  }),
})
