import { DistinctIndex } from '../../model/indexes.js'
import type { Node } from '../../model/records.js'
import { defineRule } from '../../model/rule.js'
import { deployment, manifest, service } from '../../toolkit/examples.js'
import { balancerPrograms, runsNoBalancerProgram } from '../../toolkit/shared/balancer-programs.js'
import { cloudOfNode } from '../../toolkit/shared/platform.js'
import { isLoadBalancer } from '../../toolkit/triggers.js'

/** Desktop clusters serve load balancers from outside the cluster. */
const DESKTOP_NODE = /^(docker-desktop|desktop-|orbstack|colima|lima-)/

/** Providers of machines alone. */
const WITHOUT_BALANCERS = ['', 'kind', 'vsphere', 'proxmox', 'metal3']

function isBare(node: Node): boolean {
  return WITHOUT_BALANCERS.includes(cloudOfNode(node)) && !DESKTOP_NODE.test(node.name)
}

/** Under `sign`, whatever suggests an implementation. Under `seen`, a Node that does not. */
const evidence = new DistinctIndex<true>('signs of a load balancer implementation', {
  node: node => [[isBare(node) ? 'seen' : 'sign', 'Node', true]],
  service: ({ spec, addresses }) =>
    addresses.length > 0 && !spec.loadBalancerClass ? [['sign', 'Service', true]] : [],
})

export const noLoadBalancer = defineRule({
  id: 'no-load-balancer',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'A Service is of type LoadBalancer, and nothing in the cluster gives out addresses.',
  why: 'Kubernetes has no load balancer of its own. The Nodes name no cloud, no workload looks like one, and no other Service has an address.',
  source: 'the Service API, which leaves type LoadBalancer to a provider',
  examples: () => ({
    given: [manifest('v1', 'Node', 'worker-1', {}, {}), deployment('shop/web')],
    bad: [service('shop/web', { type: 'LoadBalancer' })],
    good: [service('shop/web', { type: 'NodePort' })],
  }),
  indexes: [evidence, balancerPrograms],
  wakesOn: { service: [isLoadBalancer] },
  *service(service, cluster) {
    const { type, loadBalancerClass, externalIPs } = service.spec
    if (type !== 'LoadBalancer' || loadBalancerClass || externalIPs.length > 0) return
    if (service.addresses.length > 0 || service.finalizers.length > 0 || !cluster.knows('Deployment')) return
    if (cluster.distinct(evidence, 'sign').length > 0 || cluster.distinct(evidence, 'seen').length === 0) return
    if (!runsNoBalancerProgram(cluster) || cluster.serviceOwner(service)) return
    yield {
      subject: 'pending',
      field: 'spec.type',
      sharedCause: 'no load balancer implementation',
      message:
        'The Nodes name no cloud with load balancers, and nothing visible serves type LoadBalancer. Unless something outside does, the address stays pending.',
      fix: 'Install an implementation such as MetalLB (on minikube, run minikube tunnel), or use type NodePort or ClusterIP.',
    }
  },
})
