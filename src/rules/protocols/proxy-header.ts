import type { Entrance } from '../../model/hops.js'
import { defineRule } from '../../model/rule.js'
import { isLoadBalancer } from '../../toolkit/triggers.js'
import { eitherOf } from '../../util/text.js'
import { hasEntrances } from '../triggers.js'
import { hasOwnRules, onRoutes, onService, type EntranceFault } from './entrance-faults.js'
import { balancer, controller } from './examples.js'

function judge(entrance: Entrance): EntranceFault | undefined {
  const { service, port, balancer, listener } = entrance
  if (!balancer || !listener) return undefined
  const { title } = entrance.controller
  const [isSent, isExpected] = [balancer.sendsProxyHeader, listener.expectsProxyHeader]
  const at = { field: port.field, isToldByOwner: hasOwnRules(entrance) }
  if (isSent && isExpected === false) {
    return {
      ...at,
      cause: 'sends a PROXY header',
      message: `The load balancer of Service ${service.key} sends a PROXY header (${balancer.because}) that ${title} does not expect. Every request fails.`,
      fix: eitherOf(listener.howToExpectProxyHeader, 'Stop sending the header'),
    }
  }
  if (isSent !== false || !isExpected || listener.isProxyHeaderOptional) return undefined
  return {
    ...at,
    cause: 'sends no PROXY header',
    message: `${title} expects a PROXY header, but the load balancer of Service ${service.key} sends none. Every connection is dropped.`,
    fix: eitherOf(balancer.howToSendProxyHeader, 'Turn the PROXY protocol off in the controller'),
  }
}

export const proxyHeaderMismatch = defineRule({
  id: 'proxy-protocol-mismatch',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'Only one of the load balancer and the controller uses the PROXY protocol.',
  why: 'The controller reads the header as a request and answers 400, or logs "broken header" and drops the connection.',
  source: "kubernetes/ingress-nginx rootfs/etc/nginx/template/nginx.tmpl; each cloud's controller manager",
  examples: () => ({
    bad: [...controller(), balancer({ 'enable-proxy-protocol': 'true' })],
    good: [...controller({ 'use-proxy-protocol': 'true' }), balancer({ 'enable-proxy-protocol': 'true' })],
  }),
  wakesOn: { service: [isLoadBalancer], routes: [hasEntrances] },
  service: (service, cluster) => onService(judge, service, cluster),
  routes: (set, cluster) => onRoutes(judge, set, cluster),
})
