import { defineRule } from '../../../model/rule.js'
import { decodeAnnotations } from '../annotations/decode.js'
import { onIngress } from '../annotations/service-users.js'
import { ANNOTATION_SOURCE, traefikIngress } from '../examples.js'

export const invalidAnnotation = defineRule({
  id: 'traefik-invalid-annotation',
  severity: 'deny',
  harms: 'self',
  summary: 'A router.* annotation has an unknown name, or a value of the wrong type.',
  why:
    'Traefik drops the whole Ingress, after it has written its address. A name that resembles no known one only ' +
    'warns, since a later release may have it.',
  source: ANNOTATION_SOURCE,
  examples: () => ({
    bad: [traefikIngress('shop/site', { 'router.entrypoint': 'web' })],
    good: [traefikIngress('shop/site', { 'router.entrypoints': 'web' })],
  }),
  ingress: bound => onIngress(decodeAnnotations(bound.ingress).fatal, bound),
})
