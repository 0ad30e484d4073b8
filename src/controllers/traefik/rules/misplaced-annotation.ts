import type { Fault } from '../../../model/finding.js'
import { keyOf, type Reviewed } from '../../../model/resource.js'
import { defineRule } from '../../../model/rule.js'
import { backendsOf } from '../../../toolkit/routing/bound.js'
import { quote } from '../../../util/text.js'
import { decodeAnnotations, type Setting } from '../annotations/decode.js'
import { traefikUsersOf } from '../annotations/service-users.js'
import { ANNOTATION_SOURCE, traefikIngress } from '../examples.js'
import { hasFaultyAnnotation, OWN_KEY } from './triggers.js'

// Charts often put one set of annotations on both objects, and then nothing is lost.
function repeats(object: Reviewed | undefined, { key, text }: Setting): boolean {
  return object?.annotations.get(key) === text
}

function misplaced({ name, text, field }: Setting, here: string, home: string): Fault {
  return {
    subject: name,
    field,
    message: `Traefik does not read ${name} ${quote(text)} on ${here}, so it has no effect.`,
    fix: `Move it to ${home}.`,
  }
}

export const misplacedAnnotation = defineRule({
  id: 'traefik-misplaced-annotation',
  severity: 'warn',
  harms: 'self',
  summary: 'A service.* annotation is on an Ingress, or a router.* annotation on a Service.',
  why: 'Traefik reads each family on its own kind of object only, and serves the route without the setting.',
  source: ANNOTATION_SOURCE,
  examples: () => ({
    bad: [traefikIngress('shop/site', { 'service.serversscheme': 'https' })],
    good: [traefikIngress('shop/site')],
  }),
  wakesOn: { ingress: [hasFaultyAnnotation], service: [OWN_KEY] },
  *ingress(bound, cluster) {
    const { namespace } = bound.ingress
    for (const setting of decodeAnnotations(bound.ingress).misplaced) {
      const lacking = backendsOf(bound).find(({ name }) => !repeats(cluster.service(namespace, name), setting))
      if (lacking) yield misplaced(setting, 'an Ingress', `Service ${keyOf(namespace, lacking.name)}`)
    }
  },
  *service(service, cluster) {
    for (const setting of decodeAnnotations(service).misplaced) {
      const users = traefikUsersOf(service, cluster)
      const lacking = users?.find(({ ingress }) => !repeats(ingress, setting))
      if (lacking) yield misplaced(setting, 'a Service', `Ingress ${lacking.ingress.key}`)
    }
  },
})
