import type { RuleSet } from '../../model/rule.js'
import { ingressClassAmbiguous } from './ambiguous.js'
import { gkeNodes } from './classless.js'
import { ingressClassDropped } from './dropped.js'
import { ingressClassMismatch } from './mismatch.js'
import { ingressClassUnknown } from './unknown.js'
import { ingressClassUnset } from './unset.js'

export const classRules: RuleSet = {
  id: 'classes',
  title: 'Ingress classes',
  indexes: [gkeNodes],
  rules: [ingressClassUnknown, ingressClassUnset, ingressClassDropped, ingressClassAmbiguous, ingressClassMismatch],
}
