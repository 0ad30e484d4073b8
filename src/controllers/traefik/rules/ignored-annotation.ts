import { defineRule } from '../../../model/rule.js'
import { decodeAnnotations } from '../annotations/decode.js'
import { traefikUsersOf } from '../annotations/service-users.js'
import { ANNOTATION_SOURCE, traefikIngress } from '../examples.js'
import { hasFaultyAnnotation, OWN_KEY } from './triggers.js'

export const ignoredAnnotation = defineRule({
  id: 'traefik-ignored-annotation',
  severity: 'warn',
  harms: 'self',
  summary: 'A Traefik annotation has a name or a value that has no effect.',
  why: 'Keys outside router.* and service.*, such as those of Traefik 1, are never read, and only "true" switches router.tls on.',
  source: ANNOTATION_SOURCE,
  examples: () => ({
    bad: [traefikIngress('shop/site', { 'router.tls': 'yes' })],
    good: [traefikIngress('shop/site', { 'router.tls': 'true' })],
  }),
  wakesOn: { ingress: [hasFaultyAnnotation], service: [OWN_KEY] },
  ingress: ({ ingress }) => decodeAnnotations(ingress).ignored,
  service: (service, cluster) => {
    const { ignored } = decodeAnnotations(service)
    return ignored.length > 0 && traefikUsersOf(service, cluster) ? ignored : []
  },
})
