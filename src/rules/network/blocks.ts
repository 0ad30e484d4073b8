import type { Fault } from '../../model/finding.js'
import type { Manifest } from '../../model/manifest.js'
import type { Service, ServicePort, Workload } from '../../model/records.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { deployment, ingress, manifest, service } from '../../toolkit/examples.js'
import { describeWorkload, isForMonitoring, podPortsOf } from '../../toolkit/hops/pods.js'
import { hopsOf, legsOf, webEntrancesOf } from '../../toolkit/hops/request-path.js'
import { concat, mapDefined } from '../../util/collections.js'
import { listOf } from '../../util/text.js'
import { allowsParty, NAME_LABEL, policiesAgainst, policiesByLabel, type Destination, type Party } from './evaluate.js'
import { networkPolicyKind, type NetworkPolicy } from './kind.js'

type Block = Omit<Fault, 'field'>

const EFFECT = 'Where policies are enforced, requests time out with 502 or 504.'

function describe(policies: readonly NetworkPolicy[]): string {
  const names = listOf(
    policies.map(({ key }) => key),
    'and',
    2,
  )
  return policies.length > 1 ? `NetworkPolicies ${names} do` : `NetworkPolicy ${names} does`
}

function destinationsOf(service: Service, port: ServicePort, cluster: ClusterView): Destination[] {
  if (port.protocol !== 'TCP') return []
  return mapDefined(podPortsOf(service, port, cluster), ({ workload, number }) =>
    number === undefined || workload.isIdle ? undefined : { workload, number },
  )
}

function howToAdmit(party: Party, { number }: Destination, policies: NetworkPolicy[], cluster: ClusterView): string {
  const lacksOnlyPort = policies.find(policy => policy.inbound?.some(rule => allowsParty(rule, party, policy, cluster)))
  if (lacksOnlyPort)
    return `Add port ${number} to ${lacksOnlyPort.key}: a policy names the pod's port, not the Service's.`
  if (party === 'unseen') return `Add an ingress rule for port ${number} from the controller.`
  if (typeof party === 'string')
    return `Add an ingress rule for port ${number} without "from", or with an ipBlock for the load balancer, the nodes or the clients.`
  return `Add an ingress rule for port ${number} from namespaceSelector {${NAME_LABEL}: ${party.namespace}}. A podSelector alone means the policy's own namespace.`
}

function shutOut(party: Party, title: string, destination: Destination, cluster: ClusterView): Block | undefined {
  const { workload, number } = destination
  const policies = policiesAgainst(workload, 'inbound', party, destination, cluster)
  if (policies.length === 0) return undefined
  const who = typeof party === 'string' ? title : describeWorkload(party)
  return {
    subject: `${workload.key}:${number}`,
    sharedCause: `${policies.map(({ key }) => key).join()} against ${who}`,
    message: `${describe(policies)} not let ${who} reach port ${number} of ${describeWorkload(workload)}. ${EFFECT}`,
    fix: howToAdmit(party, destination, policies, cluster),
  }
}

function shutIn(proxy: Workload, destination: Destination, cluster: ClusterView): Block | undefined {
  const { workload, number } = destination
  const policies = policiesAgainst(proxy, 'outbound', workload, destination, cluster)
  if (policies.length === 0) return undefined
  return {
    subject: `${workload.key}:${number}`,
    sharedCause: `${policies.map(({ key }) => key).join()} around ${proxy.key}`,
    message: `${describe(policies)} not let ${describeWorkload(proxy)} connect out to port ${number} of ${describeWorkload(workload)}. ${EFFECT}`,
    fix: `Give the controller an egress rule for port ${number} to namespaceSelector {${NAME_LABEL}: ${workload.namespace}}.`,
  }
}

function beforeBalancer(service: Service, port: ServicePort, cluster: ClusterView): Block[] {
  if (service.spec.type !== 'LoadBalancer') return []
  const title = `the load balancer of Service ${service.key}`
  return mapDefined(destinationsOf(service, port, cluster), destination => {
    const block = shutOut('balancer', title, destination, cluster)
    return block && { ...block, sharedCause: `Service ${service.key} load balancer` }
  })
}

function seesPolicies(_subject: unknown, cluster: ClusterView): boolean {
  return cluster.hasRows(policiesByLabel)
}

export const networkPolicyBlocks = defineRule({
  id: 'network-policy-blocks',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'NetworkPolicies keep the controller, or a load balancer, from the port of a backend.',
  why:
    'Once a policy selects a pod, only what some policy allows gets through. An ipBlock, a pod on the host network and ' +
    "labels that cannot be seen count as allowed. Cilium's, Calico's and cluster-wide policies are not read, and may allow more.",
  source: 'kubernetes/kubernetes staging/src/k8s.io/api/networking/v1/types.go, pkg/apis/networking/v1/defaults.go',
  indexes: [policiesByLabel],
  examples: () => {
    const policy = (...rules: object[]): Manifest =>
      manifest('networking.k8s.io/v1', 'NetworkPolicy', 'shop/web', {}, { spec: { podSelector: {}, ingress: rules } })
    const site = ingress('shop/site', { className: 'nginx' })
    return {
      given: [deployment('shop/web'), service('shop/web')],
      bad: [policy({ ports: [{ port: 80 }] }), site],
      good: [policy({ ports: [{ port: 8080 }] }), site],
    }
  },
  wakesOn: { service: [seesPolicies], routes: [seesPolicies] },
  *service(service, cluster) {
    if (service.spec.type !== 'LoadBalancer' || !cluster.knows(networkPolicyKind.id)) return
    // One port that is shut beside open ones is probably meant to be.
    const ports = service.spec.ports.filter(({ name }) => !isForMonitoring(name))
    const blocks = ports.map(port => beforeBalancer(service, port, cluster)[0])
    const [first] = blocks
    if (first && !blocks.includes(undefined)) yield { ...first, field: 'spec.ports' }
  },
  *routes(set, cluster) {
    if (!cluster.knows(networkPolicyKind.id)) return
    const { installations, isOutsideCluster, proxyTitle } = hopsOf(set, cluster)
    const proxies = installations.map(({ workload }) => workload).filter(({ isIdle }) => !isIdle)
    for (const { service, port, backend } of legsOf(set, cluster)) {
      for (const destination of destinationsOf(service, port, cluster)) {
        const blocks =
          proxies.length === 0
            ? [shutOut(isOutsideCluster ? 'outside' : 'unseen', proxyTitle, destination, cluster)]
            : proxies.map(
                proxy => shutOut(proxy, proxyTitle, destination, cluster) ?? shutIn(proxy, destination, cluster),
              )
        // Which of several installations carries these requests cannot be told.
        const [first] = blocks
        if (first && !blocks.includes(undefined)) yield { ...first, field: backend.field }
      }
    }
    const entrances = webEntrancesOf(set, cluster).map(({ service, port }) => beforeBalancer(service, port, cluster))
    const [shut] = concat(entrances, blocks => blocks)
    if (shut && entrances.every(blocks => blocks.length > 0)) yield { ...shut, field: 'spec' }
  },
})
