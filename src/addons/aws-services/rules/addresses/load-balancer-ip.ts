import { defineRule } from '../../../../model/rule.js'
import { offer, removing } from '../../../../toolkit/patches.js'
import { quote } from '../../../../util/text.js'
import { classless, EC2_NODE, legacySource } from '../../examples.js'
import { denyIf, underEachOwner } from '../../judge.js'
import { OWNER_NAMES } from '../../ownership.js'
import { named } from '../../settings.js'

export const loadBalancerIp = defineRule({
  id: 'aws-lb-load-balancer-ip',
  severity: 'deny',
  harms: 'self',
  summary: 'AWS load balancers do not take spec.loadBalancerIP.',
  why: 'The legacy provider fails every sync. The Load Balancer Controller ignores the field.',
  source: legacySource('aws'),
  examples: () => ({
    given: [EC2_NODE],
    bad: [classless({ type: 'nlb' }, { spec: { loadBalancerIP: '192.0.2.10' } })],
    good: [classless({ type: 'nlb', 'eip-allocations': 'eipalloc-0a1b2c3d' })],
  }),
  service: underEachOwner(function* ({ service, owner, modern }) {
    const address = service.spec.loadBalancerIP
    if (!address || owner === 'nobody') return
    yield {
      subject: address,
      field: 'spec.loadBalancerIP',
      severity: denyIf(!modern),
      message: `loadBalancerIP ${quote(address)} is ${modern ? 'ignored' : 'refused'} by ${OWNER_NAMES[owner]}. ${modern ? 'The NLB gets other addresses.' : 'Every sync fails.'}`,
      fix: `Remove it. An NLB takes fixed addresses from ${named('eip-allocations')}.`,
      patch: offer(removing('spec.loadBalancerIP')),
    }
  }),
})
