import { defineRule } from '../../../../model/rule.js'
import { splitList } from '../../../../toolkit/annotations/values.js'
import { gateOn } from '../../../../toolkit/shared/aws-controller.js'
import { quote } from '../../../../util/text.js'
import { annotation, fieldOf } from '../../annotations/prefix.js'
import { controllersOf } from '../../controllers.js'
import { albIngress } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { memberOf } from '../../member.js'

// A placeholder may stand for several.
const PLACEHOLDER = /[$<{]/

export const oneSubnet = defineRule({
  id: 'alb-one-subnet',
  severity: 'warn',
  harms: 'balancer',
  stopsBalancer: true,
  summary: 'subnets names one subnet.',
  why: 'An ALB needs two Availability Zones, except on Outposts, in Local Zones or with the gate ALBSingleSubnet.',
  source: 'kubernetes-sigs/aws-load-balancer-controller pkg/networking/subnet_resolver.go',
  examples: () => ({
    bad: [albIngress('shop/site', { subnets: 'public-a' })],
    good: [albIngress('shop/site', { subnets: 'public-a, public-b' })],
  }),
  wakesOn: { ingress: [/\/subnets$/] },
  *ingress(bound, cluster) {
    const member = memberOf(bound)
    const [only, ...more] = new Set(splitList(annotation(bound.ingress, 'subnets') ?? ''))
    if (only === undefined || more.length > 0 || !member.active || member.params.subnets || PLACEHOLDER.test(only))
      return
    if (gateOn(controllersOf(bound), 'ALBSingleSubnet')) return
    yield {
      subject: only,
      field: fieldOf('subnets'),
      message: `subnets names only ${quote(only)}. Outside Outposts and Local Zones an ALB needs two zones, so ${stopsUpdating(member, cluster)}.`,
      fix: 'List subnets of two Availability Zones, separated by commas.',
    }
  },
})
