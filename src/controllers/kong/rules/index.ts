import type { Rule } from '../../../model/rule.js'
import { invalidProtocols } from './invalid-protocols.js'
import { invalidRegex } from './invalid-regex.js'
import { invalidValue } from './invalid-value.js'
import { misplacedAnnotation } from './misplaced-annotation.js'
import { refusedCondition } from './refused-condition.js'
import { resourceBackend } from './resource-backend.js'
import { rewriteDisabled } from './rewrite-disabled.js'
import { unknownAnnotation } from './unknown-annotation.js'
import { unmarkedRegex } from './unmarked-regex.js'

/** What these deny also costs the Ingress its address. */
export const refusingRules: readonly Rule[] = [invalidRegex, invalidProtocols, resourceBackend]

export const rules: readonly Rule[] = [
  invalidRegex,
  invalidProtocols,
  refusedCondition,
  resourceBackend,
  unmarkedRegex,
  rewriteDisabled,
  invalidValue,
  misplacedAnnotation,
  unknownAnnotation,
]
