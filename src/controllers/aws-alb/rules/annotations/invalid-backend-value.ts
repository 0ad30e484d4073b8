import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { badValue } from '../../../../toolkit/annotations/bad-value.js'
import { fieldOf } from '../../annotations/prefix.js'
import { albIngress, source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { ifRead, ifTightened, tighteningOf } from '../../releases.js'
import { blame, serviceKey } from '../../target-groups.js'
import { hasAnnotatedService, hasBadValue } from '../triggers.js'
import { backendValuesOf } from './backend-values.js'
import { mayGoUnread } from './in-use.js'

export const invalidBackendValue = defineRule({
  id: 'alb-invalid-backend-value',
  severity: 'deny',
  harms: 'balancer',
  rechecksOn: ['Service'],
  summary: 'A target group or authentication annotation, on the Ingress or its Service, has a value that is refused.',
  why: "The whole ALB stops updating. The Service's value beats the Ingress's, and only the value in effect is judged.",
  source: source('model_build_target_group', 'auth_config_builder'),
  examples: () => ({
    bad: [albIngress('shop/site', { 'healthcheck-interval-seconds': '30s' })],
    good: [albIngress('shop/site', { 'healthcheck-interval-seconds': '30' })],
  }),
  wakesOn: { ingress: [/\/auth-idp-/, hasBadValue, hasAnnotatedService] },
  *ingress(bound, cluster) {
    for (const { scope, setting, row, parser, unless } of backendValuesOf(bound, cluster)) {
      const bad = badValue(setting.name, setting.value, parser)
      if (!bad) continue
      const where = setting.from === 'service' ? `On Service ${serviceKey(scope)}, ` : ''
      const fault: Fault = {
        ...blame(scope, setting),
        severity: unless || mayGoUnread(scope.member, setting.name, row) ? 'warn' : 'deny',
        message: `${where}${bad.complaint}. With it, ${stopsUpdating(scope.member, cluster)}${unless ? `, unless ${unless}` : ''}.`,
        fix: bad.fix,
        patch: bad.patchAt(fieldOf(setting.name)),
      }
      yield* ifRead(
        setting.name,
        ifTightened(tighteningOf(setting.value, parser), fault, bound, cluster),
        bound,
        cluster,
      )
    }
  },
})
