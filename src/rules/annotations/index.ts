import type { RuleSet } from '../../model/rule.js'
import { foreignAnnotation } from './foreign-annotation.js'
import { foreignProtection } from './foreign-protection.js'

export const foreignAnnotationRules: RuleSet = {
  id: 'annotations',
  title: "Other controllers' annotations",
  rules: [foreignProtection, foreignAnnotation],
}
