import { defineRule } from '../../../model/rule.js'
import { badValue } from '../../../toolkit/annotations/bad-value.js'
import { keysUnder } from '../../../toolkit/triggers.js'
import { agicAnnotations } from '../annotations.js'
import { agicIngress, source } from '../examples.js'

export const invalidValue = defineRule({
  id: 'agic-invalid-value',
  severity: 'warn',
  harms: 'self',
  summary: 'An AGIC annotation has a value that is malformed or out of range.',
  why: 'AGIC goes on with its default, so the Ingress is served, but not as it asks.',
  source: source('annotations/ingress_annotations', 'appgw/configbuilder'),
  examples: () => ({
    bad: [agicIngress('shop/site', { 'request-timeout': '60s' })],
    good: [agicIngress('shop/site', { 'request-timeout': '60' })],
  }),
  wakesOn: { ingress: [keysUnder(agicAnnotations.prefix)] },
  *ingress({ ingress }) {
    for (const { name, text, field, row } of agicAnnotations.read(ingress)) {
      const bad = row && badValue(name, text, row.value)
      if (bad)
        yield {
          subject: `${name}=${text}`,
          field,
          message: `${bad.complaint}, so it does not take effect.`,
          fix: bad.fix,
          patch: bad.patchAt(field),
        }
    }
  },
})
