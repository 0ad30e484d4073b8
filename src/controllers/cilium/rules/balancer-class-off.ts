import type { Manifest } from '../../../model/manifest.js'
import { defineRule } from '../../../model/rule.js'
import { isGoTrue } from '../../../toolkit/annotations/values.js'
import { deployment, manifest, service } from '../../../toolkit/examples.js'
import { describeInstallation, installationsOf } from '../../../toolkit/installation/installations.js'
import { option } from '../installation.js'

/** By loadBalancerClass: the option that it needs, and the chart value that sets it. */
const NEEDS = new Map([
  ['io.cilium/bgp-control-plane', ['enable-bgp-control-plane', 'bgpControlPlane.enabled']],
  ['io.cilium/l2-announcer', ['enable-l2-announcements', 'l2announcements.enabled']],
  ['io.cilium/node', ['enable-node-ipam', 'nodeIPAM.enabled']],
])

export const balancerClassOff = defineRule({
  id: 'cilium-balancer-class-off',
  severity: 'warn',
  harms: 'self',
  summary: "A Service's loadBalancerClass names a feature of Cilium that is off.",
  why: 'Nothing else takes a Service of that class, so its address stays pending.',
  source: 'cilium/cilium operator/pkg/lbipam/cell.go, operator/pkg/nodeipam/cell.go',
  examples: () => {
    const config = (data: object): Manifest => manifest('v1', 'ConfigMap', 'kube-system/cilium-config', {}, { data })
    const web = service('shop/web', { type: 'LoadBalancer', spec: { loadBalancerClass: 'io.cilium/l2-announcer' } })
    return {
      given: [deployment('kube-system/cilium-operator', { image: 'cilium/operator-generic:v1.18.0' })],
      bad: [config({}), web],
      good: [config({ 'enable-l2-announcements': 'true' }), web],
    }
  },
  wakesOn: { service: [({ spec }) => NEEDS.has(spec.loadBalancerClass ?? '')] },
  *service({ spec, addresses }, cluster) {
    const [name, chartValue = ''] = NEEDS.get(spec.loadBalancerClass ?? '') ?? []
    const [operator] = name && addresses.length === 0 ? installationsOf({ id: 'cilium' }, cluster) : []
    const value = name && operator && option(operator, name, cluster)
    if (!name || !operator || value === undefined || isGoTrue(value)) return
    yield {
      subject: name,
      field: 'spec.loadBalancerClass',
      sharedCause: name,
      message: `${describeInstallation(operator)} runs without ${name}, so the address stays pending.`,
      fix: `Set Cilium's chart value ${chartValue}, and restart the operator and the agents.`,
    }
  },
})
