import { defineRule } from '../../../model/rule.js'
import { OWN_KEYS } from '../annotations/table.js'
import { f5Class, f5Ingress, source } from '../examples.js'
import { rejections } from './rejections.js'

export const annotationPair = defineRule({
  id: 'f5-annotation-pair',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'An annotation lacks the one that it depends on, or has one beside it that it rules out.',
  why: 'F5 NGINX does not ignore the stray half. It rejects the whole Ingress.',
  source: source('k8s/validation'),
  examples: () => ({
    given: [f5Class()],
    bad: [f5Ingress('shop/site', { 'hsts-max-age': '86400' })],
    good: [f5Ingress('shop/site', { hsts: 'true', 'hsts-max-age': '86400' })],
  }),
  wakesOn: { ingress: [OWN_KEYS] },
  ingress: (bound, cluster) => rejections('combination', bound, cluster),
})
