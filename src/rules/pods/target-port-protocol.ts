import type { PodPort } from '../../model/hops.js'
import type { Protocol } from '../../model/records.js'
import { defineRule } from '../../model/rule.js'
import { deployment, service } from '../../toolkit/examples.js'
import { describeWorkload, probesOf } from '../../toolkit/hops/pods.js'
import { adding, offer } from '../../toolkit/patches.js'
import { concat } from '../../util/collections.js'
import { onEachHop } from './hop.js'

/** TCP is also what a container port gets when its protocol is left out, so only a probe shows that it is meant. */
function otherProtocol(pod: PodPort, wanted: Protocol): Protocol | undefined {
  const declared = concat(pod.workload.containers, ({ ports }) => ports).filter(({ port }) => port === pod.number)
  if (declared.some(({ protocol }) => protocol === wanted)) return undefined
  const probes = probesOf(pod)
  if (wanted === 'TCP') return probes.length === 0 ? declared[0]?.protocol : undefined
  return probes.some(({ scheme }) => scheme === 'HTTP') ? 'TCP' : undefined
}

export const targetPortProtocol = defineRule({
  id: 'target-port-protocol',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'A Service port has another protocol than the pod port that it leads to.',
  why: 'A Service port is TCP unless it says otherwise, and forwards only its own protocol.',
  source: 'kubernetes/kubernetes pkg/apis/core/v1/defaults.go',
  examples: () => ({
    given: [deployment('shop/syslog', { ports: [{ containerPort: 514, protocol: 'UDP' }] })],
    bad: [service('shop/syslog', { ports: [{ port: 514 }] })],
    good: [service('shop/syslog', { ports: [{ port: 514, protocol: 'UDP' }] })],
  }),
  ...onEachHop('target-port-protocol', ({ service, port, pods }) => {
    const { targetPort, protocol } = port
    const { ports, clusterIP } = service.spec
    if (typeof targetPort === 'string' || clusterIP === 'None') return undefined
    if (
      ports.some(other => other.protocol !== protocol && (other.targetPort === targetPort || other.port === port.port))
    )
      return undefined
    const protocols = pods.map(pod => otherProtocol(pod, protocol))
    const [[pod], [theirs]] = [pods, protocols]
    if (!pod || !theirs || protocols.includes(undefined)) return undefined
    return {
      subject: `${targetPort}/${protocol}`,
      field: `${port.field}.protocol`,
      message: `Service ${service.key} forwards ${protocol} to pod port ${targetPort}, which is a ${theirs} port in ${describeWorkload(pod.workload)}. No ${theirs} traffic reaches it.`,
      fix: `Set protocol: ${theirs} on port ${port.port} of the Service.`,
      patch: offer(adding(`${port.field}.protocol`, theirs)),
    }
  }),
})
