import type { Rule } from '../../../model/rule.js'
import { externalName } from './external-name.js'
import { invalidRegex } from './invalid-regex.js'
import { invalidValue } from './invalid-value.js'
import { misplacedAnnotation } from './misplaced-annotation.js'
import { noListener } from './no-listener.js'
import { pathWildcard } from './path-wildcard.js'
import { resourceBackend } from './resource-backend.js'
import { tlsVersions } from './tls-versions.js'
import { unknownAnnotation } from './unknown-annotation.js'

export const rules: readonly Rule[] = [
  resourceBackend,
  invalidRegex,
  tlsVersions,
  pathWildcard,
  noListener,
  externalName,
  invalidValue,
  misplacedAnnotation,
  unknownAnnotation,
]
