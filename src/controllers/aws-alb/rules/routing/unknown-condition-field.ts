import { defineRule } from '../../../../model/rule.js'
import { valueOf } from '../../../../toolkit/annotations/values.js'
import { listOf, nearest, quote } from '../../../../util/text.js'
import { CONDITION_FIELDS, conditionsValue } from '../../annotations/conditions.js'
import { annotation, fieldOf } from '../../annotations/prefix.js'
import { source } from '../../examples.js'
import { CONDITIONS } from '../triggers.js'
import { builtRules } from './built.js'
import { methods, withConditions } from './examples.js'
import { namesRead } from './families.js'

export const unknownConditionField = defineRule({
  id: 'alb-unknown-condition-field',
  severity: 'warn',
  harms: 'self',
  summary: 'A condition has a field that the controller does not know.',
  why: 'The condition is dropped without an error, so a restriction that it was meant to apply is not there.',
  source: source('config_types', 'model_build_listener_rules'),
  examples: () => ({
    bad: [withConditions([{ field: 'http-method', httpRequestMethodConfig: { values: ['GET'] } }])],
    good: [withConditions([methods('GET')])],
  }),
  wakesOn: { ingress: [CONDITIONS] },
  *ingress(bound, cluster) {
    for (const backend of namesRead('conditions', builtRules(bound, cluster))) {
      const name = `conditions.${backend}`
      for (const { field } of valueOf(conditionsValue, annotation(bound.ingress, name)) ?? []) {
        if (CONDITION_FIELDS.includes(field)) continue
        const meant = nearest(field, CONDITION_FIELDS)
        yield {
          subject: `${name} ${field}`,
          field: fieldOf(name),
          message: `${name} has a condition with ${field ? `the unknown field ${quote(field)}` : 'no field'}. It is dropped, and the rule matches without it.`,
          fix: meant ? `Did you mean ${quote(meant)}?` : `Set field to ${listOf(CONDITION_FIELDS, 'or')}.`,
        }
      }
    }
  },
})
