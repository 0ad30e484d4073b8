import { defineRule } from '../../../model/rule.js'
import { f5Class, f5Ingress, source } from '../examples.js'
import { rejections } from './rejections.js'

export const invalidPath = defineRule({
  id: 'f5-invalid-path',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'A path has a character or a segment that F5 NGINX forbids, or is no valid regular expression.',
  why: 'It checks every path in this way, whatever the pathType and with or without path-regex, and rejects the whole Ingress.',
  source: source('k8s/validation'),
  examples: () => ({
    given: [f5Class()],
    bad: [f5Ingress('shop/site', {}, { path: '/orders/{id}' })],
    good: [f5Ingress('shop/site', {}, { path: '/orders/' })],
  }),
  ingress: (bound, cluster) => rejections('path', bound, cluster),
})
