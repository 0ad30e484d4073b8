import type { Manifest } from '../../model/manifest.js'
import type { Container, PortRef } from '../../model/records.js'
import { defineRule } from '../../model/rule.js'
import { deployment, service } from '../../toolkit/examples.js'
import { describeWorkload } from '../../toolkit/hops/pods.js'
import { mapDefined } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import { isSideChannel, onEachHop } from './hop.js'

/** The kubelet looks a name up in the probed container alone. */
function unknownProbePort({ probes, ports }: Container): PortRef | undefined {
  const { port } = probes.find(({ isPlainReadiness }) => isPlainReadiness) ?? {}
  return typeof port === 'string' && !ports.some(({ name }) => name === port) ? port : undefined
}

export const neverReady = defineRule({
  id: 'readiness-port-missing',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: "The readiness probe of a Service's pods names a port that its container lacks.",
  why: 'The probe cannot run, so the pods never become ready and the Service has no endpoints.',
  source: 'kubernetes/kubernetes pkg/probe/util.go',
  examples: () => {
    const pods = (name: string): Manifest =>
      deployment('shop/web', { ports: [{ name, containerPort: 8080 }], readinessProbe: { httpGet: { port: 'http' } } })
    return { bad: [pods('web'), service('shop/web')], good: [pods('http'), service('shop/web')] }
  },
  ...onEachHop('readiness-port-missing', hop => {
    for (const { workload, number } of hop.pods) {
      const [name] = mapDefined(workload.containers, unknownProbePort)
      // Pods that are ready got the port from a mutating webhook.
      if (name === undefined || number === undefined || workload.availablePods || isSideChannel(hop)) continue
      return {
        subject: workload.key,
        field: 'spec.selector',
        message: `The readiness probe of ${describeWorkload(workload)} names port ${quote(name)}, which its container lacks. The pods never become endpoints of Service ${hop.service.key}, and a proxy answers 503.`,
        fix: "Give the container's port that name, or give the probe a number.",
      }
    }
    return undefined
  }),
})
