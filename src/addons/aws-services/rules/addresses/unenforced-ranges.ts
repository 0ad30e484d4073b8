import { defineRule } from '../../../../model/rule.js'
import { controllerSource, nlb } from '../../examples.js'
import { underEachOwner } from '../../judge.js'
import { hasOwnGroups, mayHaveGroups, sourceRangesOf } from '../../plan.js'
import { at, listSetting, named, shown } from '../../settings.js'

const PREFIX_LISTS = 'security-group-prefix-lists'
const EVERYONE = ['0.0.0.0/0', '::/0']

export const unenforcedRanges = defineRule({
  id: 'aws-lb-source-ranges-ignored',
  severity: 'warn',
  harms: 'self',
  impact: 'unprotected',
  summary: 'Source ranges or prefix lists are set beside security groups of your own.',
  why: 'The controller writes them only into the group that it manages, so the NLB lets in whatever your groups allow.',
  source: controllerSource('model_build_load_balancer'),
  examples: () => {
    const options = { spec: { loadBalancerSourceRanges: ['192.0.2.0/24'] } }
    return { bad: [nlb({ 'security-groups': 'sg-0a1b2c3d' }, options)], good: [nlb({}, options)] }
  },
  service: underEachOwner(function* (plan) {
    const { service, modern } = plan
    if (!modern || !hasOwnGroups(service) || !mayHaveGroups(plan)) return
    const because = `${shown(service, 'security-groups')} replaces the group that would hold them`
    const fix = `Put the limits into your own groups, or remove ${named('security-groups')}.`
    const { ranges, field } = sourceRangesOf(service)
    if (ranges.some(range => !EVERYONE.includes(range))) {
      const name = field.startsWith('spec.') ? 'loadBalancerSourceRanges' : 'load-balancer-source-ranges'
      yield { subject: 'source ranges', field, message: `The NLB does not enforce ${name}: ${because}.`, fix }
    }
    if (listSetting(service, PREFIX_LISTS).length > 0)
      yield {
        ...at(service, PREFIX_LISTS),
        message: `The NLB does not enforce ${named(PREFIX_LISTS)}: ${because}.`,
        fix,
      }
  }),
})
