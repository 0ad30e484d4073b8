import { defineRule } from '../../../model/rule.js'
import { ngrokIngress, sources } from '../examples.js'
import { incompleteRules, sparingSolver } from '../validity.js'

export const incompleteRule = defineRule({
  id: 'ngrok-incomplete-rule',
  severity: 'deny',
  harms: 'self',
  summary: 'An Ingress has no rules, or a rule without a host or an http section.',
  why: 'The operator skips the whole Ingress, its complete rules included, and writes no address.',
  source: sources.store,
  examples: () => ({
    bad: [ngrokIngress('shop/site', {}, { host: '' })],
    good: [ngrokIngress('shop/site')],
  }),
  ingress: ({ ingress }) => sparingSolver(ingress, incompleteRules(ingress)),
})
