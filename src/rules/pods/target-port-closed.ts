import type { PodPort } from '../../model/hops.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { deployment, service } from '../../toolkit/examples.js'
import {
  applicationAt,
  describeWorkload,
  isForMonitoring,
  mayListenOn,
  namesPort,
  probesOf,
} from '../../toolkit/hops/pods.js'
import { namesakesOf } from '../../toolkit/namesakes.js'
import { podPort } from '../../toolkit/routing/ports.js'
import { concat, distinct } from '../../util/collections.js'
import { listOf } from '../../util/text.js'
import { isSideChannel, onEachHop, type Hop } from './hop.js'

/** A clause about the workload, and the ports that it does have. */
interface Doubt {
  readonly evidence: string
  readonly better: readonly number[]
}

/** A declared port that another port of the Service leads to cannot be the one that was meant. */
function declaresOthers(hop: Hop, { workload, number = 0 }: PodPort): Doubt | undefined {
  if (mayListenOn(workload, number)) return undefined
  const { service, port } = hop
  const declared = concat(workload.containers, ({ ports }) => ports).filter(
    ({ name, protocol }) => protocol === port.protocol && !isForMonitoring(name),
  )
  const taken = service.spec.ports.map(({ targetPort }) => podPort(workload, targetPort))
  const numbers = distinct(declared.map(entry => entry.port))
  const spare = numbers.filter(entry => !taken.includes(entry))
  const better = spare.length === 0 && 'routes' in hop ? numbers : spare
  return better.length > 0 ? { evidence: `declares only ${listOf(numbers, 'and', 4)}`, better } : undefined
}

/** `containerPort` moves nothing, so the program's own setting outranks it. */
function isToldOtherwise({ service }: Hop, pod: PodPort): Doubt | undefined {
  const { workload, container, number = 0 } = pod
  const [socket, second] = container?.listening?.sockets ?? []
  if (!socket || second || socket.isLoopback || workload.containers.length > 1) return undefined
  if (container?.listening?.mentioned.includes(number) || probesOf(pod).length > 0) return undefined
  if (service.spec.ports.some(({ targetPort }) => podPort(workload, targetPort) === socket.port)) return undefined
  if (container?.ports.some(({ port }) => port === socket.port)) return undefined
  return { evidence: `is told by ${socket.by} to listen on ${socket.port}`, better: [socket.port] }
}

function doubtAbout(hop: Hop, pod: PodPort, cluster: ClusterView): Doubt | undefined {
  if (pod.number === undefined) return undefined
  const application = applicationAt(pod, cluster)
  const only = application?.listensOnlyOn
  if (only) return { evidence: `runs ${application.title}, which listens only on ${only}`, better: [only] }
  if (application) return undefined
  return (hop.port.protocol === 'TCP' ? isToldOtherwise(hop, pod) : undefined) ?? declaresOthers(hop, pod)
}

export const targetPortClosed = defineRule({
  id: 'target-port-closed',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'A Service sends to a port that its pods do not declare, while they declare or are told to open another.',
  why:
    'Connections are refused, and a proxy answers 502. Declaring a port is optional, so the rule is silent if a probe, ' +
    'argument or variable names the port, or if a container declares no port or only one for monitoring.',
  source: 'kubernetes/kubernetes staging/src/k8s.io/endpointslice/utils.go',
  examples: () => ({
    given: [deployment('shop/web', { ports: [{ containerPort: 3000 }] })],
    bad: [service('shop/web', { ports: [{ port: 80 }] })],
    good: [service('shop/web', { ports: [{ port: 80, targetPort: 3000 }] })],
  }),
  ...onEachHop('target-port-closed', (hop, cluster) => {
    const { service, port, pods } = hop
    const doubts = pods.map(pod => doubtAbout(hop, pod, cluster))
    const [[pod], [doubt]] = [pods, doubts]
    if (!pod?.number || !doubt || doubts.includes(undefined) || isSideChannel(hop)) return undefined
    const { workload, number } = pod
    const meant = namesakesOf(service, cluster).find(
      other => other !== workload && other.containers.some(container => namesPort(container, number)),
    )
    return {
      subject: `${port.targetPort}/${port.protocol}`,
      field: `${port.field}.targetPort`,
      message: `Service ${service.key} sends port ${port.port} to pod port ${number}, but ${describeWorkload(workload)} ${doubt.evidence}. If nothing listens on ${number}, connections are refused and a proxy answers 502.`,
      fix: meant
        ? `${describeWorkload(meant)} has port ${number}: make the selector match its pods.`
        : `Set the Service's targetPort to ${listOf(doubt.better, 'or', 4)}. If the program does listen on ${number}, make the container say so.`,
    }
  }),
})
