import { defineRule } from '../../model/rule.js'
import { service } from '../../toolkit/examples.js'
import { getsAwsBalancer } from '../../toolkit/shared/aws-services.js'
import { balancerSockets, balancerSocketsAt, hasOtherAddress, socketLocks } from '../../toolkit/shared/sockets.js'
import {
  IP_FIELD,
  occupiedAddresses,
  possibleAddresses,
  takesPort,
  wantedAddresses,
} from '../../toolkit/shared/wanted-addresses.js'
import { isLoadBalancer } from '../../toolkit/triggers.js'

export const loadBalancerIpConflict = defineRule({
  id: 'load-balancer-ip-conflict',
  severity: 'deny',
  harms: 'others',
  isConflict: true,
  summary: 'Two LoadBalancer Services of one class share an address, port and protocol.',
  why: 'Only one can have it. With most providers the other stays pending. The address is loadBalancerIP, or what the annotations of GKE, Azure or MetalLB ask for.',
  source:
    'metallb/metallb internal/allocator/allocator.go; kubernetes-sigs/cloud-provider-azure pkg/provider/azure_loadbalancer.go',
  examples: () => ({
    given: [service('team-a/shop', { type: 'LoadBalancer', spec: { loadBalancerIP: '203.0.113.10' } })],
    bad: [service('team-b/blog', { type: 'LoadBalancer', spec: { loadBalancerIP: '203.0.113.10' } })],
    good: [service('team-b/blog', { type: 'LoadBalancer', spec: { loadBalancerIP: '203.0.113.11' } })],
  }),
  locks: { service: service => socketLocks(balancerSocketsAt(service, possibleAddresses(service))) },
  wakesOn: { service: [isLoadBalancer] },
  *service(service, cluster) {
    if (possibleAddresses(service).length === 0 || getsAwsBalancer(service, cluster)) return
    const provider = cluster.serviceOwner(service)?.id
    for (const mine of balancerSocketsAt(service, wantedAddresses(service, provider))) {
      const { key, ip, label, field, port } = mine
      for (const { service: other } of takesPort(service, port, provider) ? cluster.lookup(balancerSockets, key) : []) {
        const theirs = occupiedAddresses(other, provider).find(address => address.ip === ip)
        if (!theirs || !takesPort(other, port, provider) || getsAwsBalancer(other, cluster)) continue
        const proviso = hasOtherAddress(other, ip)
          ? ', unless the provider ignores the field: that one has another address'
          : ''
        const isByField = field === IP_FIELD && theirs.field === IP_FIELD
        yield {
          subject: key,
          field,
          other,
          otherField: theirs.field,
          severity: proviso || !(provider ?? isByField) ? 'warn' : 'deny',
          message: `${field === IP_FIELD ? 'loadBalancerIP' : 'Address'} ${label} is also ${theirs.isHeld ? 'held' : 'requested'} by Service ${other.key}. One of the two gets no address${proviso}.`,
          fix: `Use another address or port, or first release it in ${other.key}.`,
        }
      }
    }
  },
})
