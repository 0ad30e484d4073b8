import type { Rule, RuleExtension } from '../../../../model/rule.js'
import { deadRule } from './dead-rule.js'
import { duplicateRoute } from './duplicate.js'
import { ingressOverlap } from './ingress-overlap.js'
import { mixedKinds } from './mixed-kinds.js'
import { ownKindOverlap } from './own-kind-overlap.js'
import { redirectBypassed } from './redirect-bypassed.js'
import { redirectLoop } from './redirect-loop.js'
import { routeTakeover } from './takeover.js'
import { routeTooLarge } from './too-large.js'

export { rivalIndexes } from './rivals.js'

export const conflictRules: readonly Rule[] = [
  deadRule,
  mixedKinds,
  redirectLoop,
  redirectBypassed,
  ingressOverlap,
  ownKindOverlap,
]

export const conflictExtensions: readonly RuleExtension[] = [duplicateRoute, routeTakeover, routeTooLarge]
