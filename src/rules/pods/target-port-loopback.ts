import type { PodPort } from '../../model/hops.js'
import type { Socket } from '../../model/records.js'
import { defineRule } from '../../model/rule.js'
import { deployment, service } from '../../toolkit/examples.js'
import { describeWorkload, namesPort, probesOf } from '../../toolkit/hops/pods.js'
import { onEachHop } from './hop.js'

/** A sidecar may open the same port on the pod's address. The kubelet probes that address too. */
function loopbackSocket(pod: PodPort): Socket | undefined {
  const { workload, number } = pod
  if (number === undefined || !workload.containers.some(({ listening }) => listening)) return undefined
  if (probesOf(pod).length > 0) return undefined
  const [owner, second] = workload.containers.filter(container => namesPort(container, number))
  const sockets = owner?.listening?.sockets.filter(({ port }) => port === number)
  return !second && sockets?.every(({ isLoopback }) => isLoopback) ? sockets[0] : undefined
}

export const targetPortLoopback = defineRule({
  id: 'target-port-loopback',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: "A container's arguments or variables bind the port of a Service to the loopback address.",
  why: "A Service connects to the pod's own address, where the port is closed. kubectl port-forward still works, which hides the fault.",
  source: 'kubernetes/kubernetes staging/src/k8s.io/endpointslice/utils.go',
  examples: () => ({
    bad: [deployment('shop/web', { args: ['--bind=127.0.0.1:8080'] }), service('shop/web')],
    good: [deployment('shop/web', { args: ['--bind=0.0.0.0:8080'] }), service('shop/web')],
  }),
  ...onEachHop('target-port-loopback', ({ service, port, pods }) => {
    for (const pod of pods) {
      const socket = loopbackSocket(pod)
      if (!socket) continue
      return {
        subject: `${port.targetPort}/${port.protocol}`,
        field: `${port.field}.targetPort`,
        message: `Service ${service.key} sends to pod port ${socket.port}, which ${describeWorkload(pod.workload)} binds to the loopback address by ${socket.by}. Connections are refused, and a proxy answers 502.`,
        fix: `Give ${socket.by} the address 0.0.0.0.`,
      }
    }
    return undefined
  }),
})
