import { isProtection } from '../../model/features.js'
import { defineRule } from '../../model/rule.js'
import { ingress, ingressClass } from '../../toolkit/examples.js'
import { annotationField } from '../../util/field.js'
import { listOf } from '../../util/text.js'
import { foreignAnnotations, hasForeignAnnotations } from './foreign.js'

export const foreignProtection = defineRule({
  id: 'foreign-protection',
  severity: 'warn',
  harms: 'self',
  impact: 'unprotected',
  summary: "Authentication or an allow-list is asked for with another controller's annotation.",
  why: 'The controller ignores it without a word, so the backend is open to everybody who reaches the load balancer.',
  source: 'the annotation parsers of each controller',
  examples: () => ({
    given: [ingressClass('nginx', 'k8s.io/ingress-nginx')],
    bad: [
      ingress('shop/admin', {
        className: 'nginx',
        annotations: { 'alb.ingress.kubernetes.io/inbound-cidrs': '192.0.2.0/24' },
      }),
    ],
    good: [
      ingress('shop/admin', {
        className: 'nginx',
        annotations: { 'nginx.ingress.kubernetes.io/allowlist-source-range': '192.0.2.0/24' },
      }),
    ],
  }),
  wakesOn: { ingress: [hasForeignAnnotations] },
  *ingress(bound, cluster) {
    for (const { key, keys, reader, feature, counterpart } of foreignAnnotations(bound, cluster)) {
      if (!isProtection(feature)) continue
      const { title } = bound.controller
      yield {
        subject: `${reader.id} ${feature ?? key}`,
        field: annotationField(key),
        message: `This Ingress is served WITHOUT its ${feature ?? ''} protection. ${title} ignores ${listOf(keys, 'and', 3)}, which only ${reader.title} reads.`,
        fix: counterpart
          ? `Use ${counterpart}.`
          : `Protect the backend by a means that ${title} has, or use a class of ${reader.title}.`,
      }
    }
  },
})
