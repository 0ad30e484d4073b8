import { defineRule } from '../../../../../model/rule.js'
import { valueOf } from '../../../../../toolkit/annotations/values.js'
import { intervalValue, timeoutValue } from '../../../annotations/grammars.js'
import { albIngress, source } from '../../../examples.js'
import { stopsUpdating } from '../../../group/size.js'
import { blame, describeSetting, setting } from '../../../target-groups.js'
import { hasAnnotatedService } from '../../triggers.js'
import { builtTargetGroups } from '../in-use.js'

export const healthCheckTiming = defineRule({
  id: 'alb-health-check-timing',
  severity: 'deny',
  harms: 'balancer',
  rechecksOn: ['Service'],
  summary: 'The health check interval is not longer than its timeout.',
  why: 'AWS refuses the target group and the whole ALB stops updating. The defaults, 15 and 5 seconds, count too.',
  source: source('model_build_target_group'),
  examples: () => ({
    bad: [albIngress('shop/site', { 'healthcheck-interval-seconds': '5' })],
    good: [albIngress('shop/site', { 'healthcheck-interval-seconds': '5', 'healthcheck-timeout-seconds': '3' })],
  }),
  wakesOn: { ingress: [/\/healthcheck-(?:interval|timeout)-seconds$/, hasAnnotatedService] },
  *ingress(bound, cluster) {
    for (const group of builtTargetGroups(bound, cluster)) {
      const interval = setting(group, 'healthcheck-interval-seconds', '15')
      const timeout = setting(group, 'healthcheck-timeout-seconds', '5')
      const [every, limit] = [valueOf(intervalValue, interval.value), valueOf(timeoutValue, timeout.value)]
      if (every === undefined || limit === undefined || every > limit) continue
      yield {
        ...blame(group, interval, timeout),
        message: `${describeSetting(group, interval)} is not above ${describeSetting(group, timeout)}. AWS refuses that and ${stopsUpdating(group.member, cluster)}.`,
        fix: `Set the timeout below ${every}, or the interval above ${limit}.`,
      }
    }
  },
})
