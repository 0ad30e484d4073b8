import type { Rule } from '../../../model/rule.js'
import { noRoute } from './no-route.js'
import { wildcardRefused } from './wildcard-refused.js'

export const rules: readonly Rule[] = [noRoute, wildcardRefused]
