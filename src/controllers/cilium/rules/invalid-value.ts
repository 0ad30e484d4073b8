import { defineRule } from '../../../model/rule.js'
import { onAllTables, unusableValues } from '../../../toolkit/annotations/ignored.js'
import { keysUnder } from '../../../toolkit/triggers.js'
import { ciliumAnnotations, olderAnnotations } from '../annotations.js'
import { ciliumIngress, REPOSITORY } from '../examples.js'

export const invalidValue = defineRule({
  id: 'cilium-invalid-value',
  severity: 'warn',
  harms: 'self',
  summary: 'A Cilium annotation has a value that Cilium cannot read.',
  why: 'The default applies instead.',
  source: `${REPOSITORY} operator/pkg/ingress/annotations/annotations.go`,
  examples: () => ({
    bad: [ciliumIngress('shop/site', { 'loadbalancer-mode': 'Shared' })],
    good: [ciliumIngress('shop/site', { 'loadbalancer-mode': 'shared' })],
  }),
  wakesOn: { ingress: [keysUnder(ciliumAnnotations.prefix, olderAnnotations.prefix)] },
  ingress: onAllTables([ciliumAnnotations, olderAnnotations], table =>
    unusableValues(table, () => 'Cilium uses the default instead.'),
  ).ingress,
})
