import { defineRule } from '../../model/rule.js'
import { ingress, service } from '../../toolkit/examples.js'
import { quote } from '../../util/text.js'
import { linksOf } from '../../toolkit/hops/links.js'
import { hasUnsoundLink } from '../triggers.js'

export const backendPortNotTcp = defineRule({
  id: 'backend-port-not-tcp',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  rechecksOn: ['Service'],
  summary: 'The Service offers the port of a backend over UDP or SCTP only.',
  why: 'Controllers reach their backends over TCP, so nothing answers.',
  source: 'kubernetes/ingress-nginx internal/ingress/controller/endpointslices.go',
  examples: () => ({
    given: [
      service('shop/web', {
        ports: [
          { name: 'http', port: 80 },
          { name: 'statsd', port: 8125, protocol: 'UDP' },
        ],
      }),
    ],
    bad: [ingress('shop/site', { className: 'nginx', port: 8125 })],
    good: [ingress('shop/site', { className: 'nginx', port: 80 })],
  }),
  wakesOn: { routes: [hasUnsoundLink] },
  *routes(set, cluster) {
    for (const { backend, service, port } of linksOf(set, cluster)) {
      if (!service || !port || port.protocol === 'TCP') continue
      yield {
        subject: `${backend.name}:${backend.port}`,
        field: backend.field,
        onDependency: { field: `${port.field}.protocol` },
        message: `Port ${quote(backend.port)} of Service ${service.key} is ${port.protocol} only. Requests come over TCP, so nothing answers them.`,
        fix: `Name a TCP port in the ${set.object.kind}, or offer this one over TCP.`,
      }
    }
  },
})
