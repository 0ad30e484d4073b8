import { defineRule } from '../../../model/rule.js'
import { unknownNames } from '../../../toolkit/annotations/ignored.js'
import { keysUnder } from '../../../toolkit/triggers.js'
import { ciliumAnnotations } from '../annotations.js'
import { ciliumIngress, REPOSITORY } from '../examples.js'

export const unknownAnnotation = defineRule({
  id: 'cilium-unknown-annotation',
  severity: 'warn',
  harms: 'self',
  summary: 'An ingress.cilium.io annotation has a name that Cilium does not know.',
  why: 'It is ignored without a word.',
  source: `${REPOSITORY} operator/pkg/ingress/annotations/annotations.go`,
  examples: () => ({
    bad: [ciliumIngress('shop/site', { 'ssl-passthrough': 'true' })],
    good: [ciliumIngress('shop/site', { 'tls-passthrough': 'true' })],
  }),
  wakesOn: { ingress: [keysUnder(ciliumAnnotations.prefix)] },
  ingress: unknownNames(ciliumAnnotations, 'Cilium').ingress,
})
