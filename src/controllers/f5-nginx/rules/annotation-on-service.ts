import { defineRule } from '../../../model/rule.js'
import { service } from '../../../toolkit/examples.js'
import { ingressesUsing } from '../../../toolkit/neighbours.js'
import { quote } from '../../../util/text.js'
import { annotationsOf, OWN_KEYS, PREFIX } from '../annotations/table.js'
import { f5Class, f5Ingress, source } from '../examples.js'
import { CONTROLLER_ID } from '../hosts.js'

export const annotationOnService = defineRule({
  id: 'f5-annotation-on-service',
  severity: 'warn',
  harms: 'self',
  summary: 'A backend Service has an annotation of F5 NGINX.',
  why: 'The controller reads annotations on the Ingress only, even those that are about one backend.',
  source: source('configs/annotations'),
  examples: () => ({
    given: [f5Class(), f5Ingress('shop/site')],
    bad: [service('shop/web', { annotations: { [`${PREFIX}lb-method`]: 'ip_hash' } })],
    good: [service('shop/web')],
  }),
  wakesOn: { service: [OWN_KEYS] },
  *service(backend, cluster) {
    const misplaced = annotationsOf(backend).filter(({ row }) => row)
    const users = misplaced.length > 0 ? ingressesUsing(backend, cluster) : []
    for (const { key, name, text, field } of misplaced) {
      // Charts often put one set of annotations on both objects, and then nothing is lost.
      const lacking = users.find(
        ({ controller, ingress }) => controller.id === CONTROLLER_ID && ingress.annotations.get(key) !== text,
      )
      if (!lacking) continue
      yield {
        subject: key,
        field,
        message: `${name} ${quote(text)} is ignored on a Service. F5 NGINX reads it on the Ingress only.`,
        fix: `Move it to Ingress ${lacking.ingress.key}.`,
      }
    }
  },
})
