import type { Service, ServicePort } from '../../../model/records.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { manifest, service } from '../../../toolkit/examples.js'
import { selectedWorkloads } from '../../../toolkit/neighbours.js'
import { quote } from '../../../util/text.js'
import { protocolOf } from '../protocols.js'

function hasSidecars(service: Service, cluster: ClusterView): boolean {
  const labels = cluster.namespace(service.namespace)?.labels
  const injection = labels?.get('istio-injection')
  if (injection === 'disabled' || service.spec.selector.size === 0) return false
  const byDefault = injection === 'enabled' || labels?.has('istio.io/rev') === true
  const workloads = selectedWorkloads(service, cluster)
  if (workloads.length === 0) return byDefault
  return workloads.some(({ podLabels }) => {
    // A gateway is injected too, and has no sidecar.
    if (podLabels.has('istio')) return false
    return (podLabels.get('sidecar.istio.io/inject') ?? String(byDefault)) === 'true'
  })
}

function describe({ port, name, appProtocol }: ServicePort): string {
  return `${port} (${quote(appProtocol ?? name ?? '')})`
}

export const portProtocolConflict = defineRule({
  id: 'istio-port-protocol-conflict',
  severity: 'warn',
  harms: 'self',
  summary: 'In an Istio mesh, two ports of a Service lead to one pod port and name different protocols.',
  why: "A sidecar has one protocol per pod port, and takes it from a Service port's appProtocol or name. Requests through the other port fail.",
  source: 'istio/istio pkg/config/kube/conversion.go; issue 9926 there',
  examples: () => ({
    given: [manifest('v1', 'Namespace', 'shop', { labels: { 'istio-injection': 'enabled' } }, {})],
    bad: [
      service('shop/web', {
        ports: [
          { name: 'http', port: 80, targetPort: 9000 },
          { name: 'grpc', port: 9000 },
        ],
      }),
    ],
    good: [
      service('shop/web', {
        ports: [
          { name: 'http', port: 80, targetPort: 8080 },
          { name: 'grpc', port: 9000 },
        ],
      }),
    ],
  }),
  wakesOn: { service: [({ spec }) => spec.ports.length > 1] },
  *service(service, cluster) {
    if (service.spec.ports.length < 2) return
    const firstByTarget = new Map<string | number, ServicePort>()
    for (const port of service.spec.ports) {
      const protocol = protocolOf(port)
      if (!protocol) continue
      const first = firstByTarget.get(port.targetPort)
      if (!first) firstByTarget.set(port.targetPort, port)
      if (!first || protocolOf(first) === protocol || !hasSidecars(service, cluster)) continue
      yield {
        subject: `pod port ${port.targetPort}`,
        field: port.field,
        message: `Ports ${describe(first)} and ${describe(port)} both lead to pod port ${port.targetPort}. Istio's sidecar takes it for one protocol, so requests in the other fail.`,
        fix: 'Give both the protocol that the pod speaks there, in appProtocol or as the first word of the name.',
      }
    }
  },
})
