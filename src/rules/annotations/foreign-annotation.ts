import { isProtection } from '../../model/features.js'
import { defineRule } from '../../model/rule.js'
import { ingress, ingressClass } from '../../toolkit/examples.js'
import { annotationField } from '../../util/field.js'
import { listOf } from '../../util/text.js'
import { duplicatesAnother } from '../routes/claims.js'
import { foreignAnnotations, hasForeignAnnotations } from './foreign.js'

export const foreignAnnotation = defineRule({
  id: 'foreign-annotation',
  severity: 'warn',
  harms: 'self',
  summary: "An Ingress carries another controller's annotation.",
  why: 'It is ignored without a word. The two nginx controllers are the usual pair, as both call their class nginx.',
  source: 'the annotation parsers of each controller',
  examples: () => ({
    given: [ingressClass('nginx', 'k8s.io/ingress-nginx')],
    bad: [ingress('shop/site', { className: 'nginx', annotations: { 'nginx.org/client-max-body-size': '50m' } })],
    good: [
      ingress('shop/site', {
        className: 'nginx',
        annotations: { 'nginx.ingress.kubernetes.io/proxy-body-size': '50m' },
      }),
    ],
  }),
  wakesOn: { ingress: [hasForeignAnnotations] },
  *ingress(bound, cluster) {
    for (const { key, keys, reader, feature, counterpart } of foreignAnnotations(bound, cluster)) {
      if (isProtection(feature)) continue
      // Beside its primary it is a duplicate, and that finding names this cause.
      if (feature === 'canary' && duplicatesAnother(bound, cluster)) continue
      const [is, it] = keys.length > 1 ? ['are', 'them'] : ['is', 'it']
      yield {
        subject: `${reader.id} ${feature ?? key}`,
        field: annotationField(key),
        message: `${listOf(keys, 'and', 3)} ${is} read by ${reader.title}. This Ingress is served by ${bound.controller.title}, which ignores ${it}.`,
        fix: counterpart ? `Use ${counterpart}.` : `Remove ${it}, or use a class of ${reader.title}.`,
      }
    }
  },
})
