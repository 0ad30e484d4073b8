import { defineRule } from '../../../../model/rule.js'
import { adding, offer } from '../../../../toolkit/patches.js'
import { quote } from '../../../../util/text.js'
import { controllerSource, nlb } from '../../examples.js'
import { underEachOwner } from '../../judge.js'
import type { ServiceFault } from '../../needs.js'
import { hasManagedGroup, sourceRangesOf, type Plan } from '../../plan.js'
import { at, named, setting, shown } from '../../settings.js'
import { SOURCE_NAT } from './source-nat.js'

type Need = Omit<ServiceFault, 'message' | 'fix'> & { readonly what: string }

function* needsOfIpv6(plan: Plan): Iterable<Need> {
  const { service } = plan
  if (service.spec.ipFamilies.includes('IPv6'))
    yield { subject: 'ipFamilies', field: 'spec.ipFamilies', needs: { since: '2.3.0' }, what: 'IPv6 in ipFamilies' }
  for (const name of ['ipv6-addresses', 'source-nat-ipv6-prefixes'])
    if (setting(service, name) !== undefined) yield { ...at(service, name), what: named(name) }
  if (setting(service, SOURCE_NAT) === 'on') yield { ...at(service, SOURCE_NAT), what: shown(service, SOURCE_NAT) }
  const { ranges, field } = sourceRangesOf(service)
  const range = ranges.find(text => text.includes(':'))
  // An NLB that was created without security groups never gets the managed one.
  if (range && hasManagedGroup(plan))
    yield { subject: range, field, severity: 'warn', what: `The source range ${quote(range)}` }
}

export const needsDualstack = defineRule({
  id: 'aws-lb-needs-dualstack',
  severity: 'deny',
  harms: 'self',
  summary: 'The Service uses IPv6, but its NLB is IPv4 only.',
  why: 'The controller does not choose dualstack by itself, and builds nothing.',
  source: controllerSource('model_build_target_group', 'model_build_load_balancer', 'model_build_managed_sg'),
  examples: () => {
    const options = { spec: { ipFamilies: ['IPv6'] } }
    return { bad: [nlb({}, options)], good: [nlb({ 'ip-address-type': 'dualstack' }, options)] }
  },
  service: underEachOwner(function* (plan) {
    const { service, modern } = plan
    if (!modern || (setting(service, 'ip-address-type') ?? 'ipv4') !== 'ipv4') return
    const [first] = needsOfIpv6(plan)
    if (!first) return
    const { what, ...place } = first
    yield {
      ...place,
      message: `${what} needs a dualstack NLB, and this one is IPv4 only. The load balancer cannot be built or updated.`,
      fix: `Set ${named('ip-address-type')}: dualstack.`,
      patch: offer(adding(at(service, 'ip-address-type').field, 'dualstack')),
    }
  }),
})
