import { defineRule } from '../../model/rule.js'
import { deployment, service } from '../../toolkit/examples.js'
import { describeWorkload } from '../../toolkit/hops/pods.js'
import { respeltName } from '../../toolkit/patches.js'
import { concat, mapDefined } from '../../util/collections.js'
import { listOf, nearest, quote } from '../../util/text.js'
import { onEachHop } from './hop.js'

export const targetPortMissing = defineRule({
  id: 'target-port-missing',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'No workload that a Service selects has the named targetPort.',
  why: 'A pod is an endpoint of such a port only if a container declares the name, with the same protocol.',
  source: 'kubernetes/kubernetes staging/src/k8s.io/endpointslice/utils.go',
  examples: () => ({
    given: [deployment('shop/web', { ports: [{ name: 'web', containerPort: 8080 }] })],
    bad: [service('shop/web', { ports: [{ port: 80, targetPort: 'http' }] })],
    good: [service('shop/web', { ports: [{ port: 80, targetPort: 'web' }] })],
  }),
  ...onEachHop('target-port-missing', ({ service, port: { targetPort, protocol, port, field }, pods }) => {
    if (typeof targetPort !== 'string') return undefined
    const workloads = pods.map(({ workload }) => workload)
    const declared = concat(workloads, ({ containers }) => concat(containers, ({ ports }) => ports))
    const names = new Set(mapDefined(declared, entry => (entry.protocol === protocol ? entry.name : undefined)))
    if (workloads.length === 0 || names.has(targetPort)) return undefined
    const owners = listOf(workloads.map(describeWorkload).sort(), 'or', 2)
    const choices = names.size > 0 ? listOf([...names].map(quote), 'or', 4) : 'a number'
    const meant = names.size === 1 ? [...names][0] : nearest(targetPort, names)
    return {
      subject: `${targetPort}/${protocol}`,
      field: `${field}.targetPort`,
      message: `No container of ${owners} has a ${protocol} port named ${quote(targetPort)}, so port ${port} of Service ${service.key} gets no endpoints.`,
      fix: `Set targetPort to ${choices}, or give a container port this name.`,
      patch: respeltName(`${field}.targetPort`, targetPort, meant, names),
    }
  }),
})
