import type { Rule } from '../../../model/rule.js'

export const routingRules: readonly Rule[] = []
