import { defineRule } from '../../../model/rule.js'
import { OWN_KEYS } from '../annotations/table.js'
import { f5Class, f5Ingress, source } from '../examples.js'
import { rejections } from './rejections.js'

export const invalidValue = defineRule({
  id: 'f5-invalid-value',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'An annotation has a value that F5 NGINX refuses, or names a Service that is no backend of the Ingress.',
  why: 'One bad or empty value rejects the whole Ingress. After an update its routes go at once, and its hosts pass to the next claimant.',
  source: source('k8s/validation', 'configs/parsing_helpers'),
  examples: () => ({
    given: [f5Class()],
    bad: [f5Ingress('shop/site', { 'client-max-body-size': '50MB' })],
    good: [f5Ingress('shop/site', { 'client-max-body-size': '50m' })],
  }),
  wakesOn: { ingress: [OWN_KEYS] },
  ingress: (bound, cluster) => rejections('value', bound, cluster),
})
