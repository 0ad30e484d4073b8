import type { RuleSet } from '../model/rule.js'
import { addressRules } from './addresses/index.js'
import { foreignAnnotationRules } from './annotations/index.js'
import { backendRules } from './backends/index.js'
import { classRules } from './classes/index.js'
import { guardrailRules } from './guardrails/index.js'
import { routeRules } from './routes/index.js'
import { statusRules } from './status/index.js'

/** The rules that hold for every controller. */
export const generalRules: readonly RuleSet[] = [
  routeRules,
  backendRules,
  classRules,
  statusRules,
  addressRules,
  foreignAnnotationRules,
  guardrailRules,
]
