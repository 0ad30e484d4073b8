import { defineRule } from '../../../../model/rule.js'
import { describeHost } from '../../../../toolkit/routing/hosts.js'
import { CANARY, nginxIngress, source } from '../../examples.js'
import { isCanary } from '../../settings.js'
import { CANARY_KEY } from '../triggers.js'

export const canaryWithoutPaths = defineRule({
  id: 'nginx-canary-without-paths',
  severity: 'warn',
  harms: 'balancer',
  summary: 'A canary has a rule without http.',
  why: 'The controller reads the paths of every canary rule without checking that there are any, which may crash it.',
  source: source('controller/controller'),
  examples: () => ({
    given: [nginxIngress('shop/site')],
    bad: [nginxIngress('shop/next', CANARY, { spec: { rules: [{ host: 'shop.example.com' }] } })],
    good: [nginxIngress('shop/next', CANARY, { service: 'next' })],
  }),
  wakesOn: { ingress: [CANARY_KEY] },
  *ingress(bound) {
    for (const { host, hasHttp, field } of isCanary(bound) ? bound.ingress.spec.rules : []) {
      if (hasHttp) continue
      yield {
        subject: host,
        field,
        message: `The rule of this canary for ${describeHost(host)} has no http section. ingress-nginx may crash while merging it.`,
        fix: 'Remove the rule, or give it the paths of the primary Ingress.',
      }
    }
  },
})
