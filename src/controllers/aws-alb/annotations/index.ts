import type { Rule } from '../../../model/rule.js'

export const annotationRules: readonly Rule[] = []
