import { defineRule } from '../../../../../model/rule.js'
import { integer, keyValueMap, valueOf } from '../../../../../toolkit/annotations/values.js'
import { albIngress } from '../../../examples.js'
import { stopsUpdating } from '../../../group/size.js'
import { blame, serviceKey, setting } from '../../../target-groups.js'
import { hasAnnotatedService } from '../../triggers.js'
import { builtTargetGroups } from '../in-use.js'

const DURATION = 'slow_start.duration_seconds'
const ALGORITHM = 'load_balancing.algorithm.type'
const LEAST_REQUESTS = 'least_outstanding_requests'
const positive = integer(1)

export const slowStart = defineRule({
  id: 'alb-slow-start',
  severity: 'deny',
  harms: 'balancer',
  rechecksOn: ['Service'],
  summary: 'Slow start is combined with the least_outstanding_requests algorithm.',
  why: 'AWS refuses the attributes, and the whole ALB stops updating.',
  source: 'awsdocs/elb-application-load-balancers-user-guide doc_source/load-balancer-target-groups.md',
  examples: () => ({
    bad: [albIngress('shop/site', { 'target-group-attributes': `${DURATION}=30,${ALGORITHM}=${LEAST_REQUESTS}` })],
    good: [albIngress('shop/site', { 'target-group-attributes': `${DURATION}=30` })],
  }),
  wakesOn: { ingress: [/\/target-group-attributes$/, hasAnnotatedService] },
  *ingress(bound, cluster) {
    for (const group of builtTargetGroups(bound, cluster)) {
      const attributes = setting(group, 'target-group-attributes', '')
      const pairs = valueOf(keyValueMap, attributes.value)
      const seconds = valueOf(positive, pairs?.get(DURATION))
      if (seconds === undefined || pairs?.get(ALGORITHM) !== LEAST_REQUESTS) continue
      const where = attributes.from === 'service' ? ` of Service ${serviceKey(group)}` : ''
      yield {
        // Its other attributes may change without making this a new fault.
        ...blame(group, { ...attributes, value: `${DURATION}=${seconds}` }),
        message: `target-group-attributes${where} has ${DURATION}=${seconds} with ${LEAST_REQUESTS}. AWS refuses that and ${stopsUpdating(group.member, cluster)}.`,
        fix: `Set ${DURATION}=0, or ${ALGORITHM}=round_robin.`,
      }
    }
  },
})
