import { defineRule } from '../../../model/rule.js'
import { badValue } from '../../../toolkit/annotations/bad-value.js'
import { annotationsOf, OWN_KEYS } from '../annotations/table.js'
import { f5Class, f5Ingress, source } from '../examples.js'

export const ignoredValue = defineRule({
  id: 'f5-ignored-value',
  severity: 'warn',
  harms: 'self',
  summary: 'An annotation that F5 NGINX does not validate has a value that it cannot read.',
  why: 'The Ingress is served without the setting, so a rate limit may be absent.',
  source: source('configs/annotations'),
  examples: () => ({
    given: [f5Class()],
    bad: [f5Ingress('shop/site', { 'limit-req-rate': '10' })],
    good: [f5Ingress('shop/site', { 'limit-req-rate': '10r/s' })],
  }),
  wakesOn: { ingress: [OWN_KEYS] },
  *ingress({ ingress }) {
    for (const { key, name, text, field, row } of annotationsOf(ingress)) {
      const bad = row?.lenient && badValue(name, text, row.value)
      if (bad)
        yield {
          subject: `${key}=${text}`,
          field,
          message: `${bad.complaint}. F5 NGINX ignores it.`,
          fix: bad.fix,
          patch: bad.patchAt(field),
        }
    }
  },
})
