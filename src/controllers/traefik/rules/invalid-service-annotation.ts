import { defineRule } from '../../../model/rule.js'
import { decodeAnnotations } from '../annotations/decode.js'
import { onBackends, onDependency } from '../annotations/service-users.js'
import { ANNOTATION_SOURCE, traefikIngress, traefikService } from '../examples.js'
import { hasUnusualService, OWN_KEY } from './triggers.js'

export const invalidServiceAnnotation = defineRule({
  id: 'traefik-invalid-service-annotation',
  severity: 'deny',
  harms: 'self',
  summary: 'A service.* annotation of a backend Service has an unknown name, or a value of the wrong type.',
  why: 'Traefik drops every path that leads to the Service. It only warns until a Traefik Ingress uses the Service.',
  source: ANNOTATION_SOURCE,
  examples: () => ({
    given: [traefikIngress('shop/site')],
    bad: [traefikService('shop/web', { 'service.passhostheader': 'no' })],
    good: [traefikService('shop/web', { 'service.passhostheader': 'false' })],
  }),
  wakesOn: { ingress: [hasUnusualService], service: [OWN_KEY] },
  service: (service, cluster) => onDependency(decodeAnnotations(service).fatal, service, cluster),
  ingress: (bound, cluster) => onBackends(service => decodeAnnotations(service).fatal, bound, cluster),
})
