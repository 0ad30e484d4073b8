import { defineRule } from '../../../../model/rule.js'
import { literally } from '../../../../toolkit/annotations/key-patterns.js'
import { quote } from '../../../../util/text.js'
import { PREFIX } from '../../annotations/prefix.js'
import { albAnnotations } from '../../annotations/table.js'
import { albIngress, albService, source } from '../../examples.js'
import { albUsersOf } from './service-users.js'

export const ingressKeyOnService = defineRule({
  id: 'alb-ingress-key-on-service',
  severity: 'warn',
  harms: 'self',
  summary: 'A backend Service has an ALB annotation that is read on the Ingress only.',
  why: 'A Service can set its target groups, tags and authentication. Whatever else it sets is ignored.',
  source: source('model_build_target_group', 'enhanced_backend_builder'),
  examples: () => ({
    given: [albIngress('shop/site')],
    bad: [albService('shop/web', { scheme: 'internet-facing' })],
    good: [albService('shop/web', { 'healthcheck-path': '/healthz' })],
  }),
  wakesOn: { service: [new RegExp(`^${literally(PREFIX)}`)] },
  *service(service, cluster) {
    const misplaced = albAnnotations.read(service).filter(({ row }) => row?.on === 'Ingress')
    const users = misplaced.length > 0 ? albUsersOf(service, cluster) : []
    for (const { key, name, text, field } of misplaced) {
      // Charts often put one set of annotations on both objects, and then nothing is lost.
      const lacking = users.find(({ ingress }) => ingress.annotations.get(key) !== text)
      if (!lacking) continue
      yield {
        subject: name,
        field,
        message: `${name} ${quote(text)} is ignored on a Service. The controller reads it on the Ingress only.`,
        fix: `Move it to Ingress ${lacking.ingress.key}.`,
      }
    }
  },
})
