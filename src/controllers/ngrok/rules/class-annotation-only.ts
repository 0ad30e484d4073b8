import { CLASS_ANNOTATION } from '../../../model/records.js'
import { defineRule } from '../../../model/rule.js'
import { ingress, ingressClass } from '../../../toolkit/examples.js'
import { adding, offer, removing } from '../../../toolkit/patches.js'
import { classField } from '../../../toolkit/routing/classes.js'
import { CLASS_FIELD } from '../../../util/field.js'
import { quote } from '../../../util/text.js'
import { ngrokIngress, sources } from '../examples.js'
import { isUnserved } from '../installation.js'

export const classAnnotationOnly = defineRule({
  id: 'ngrok-class-annotation-only',
  severity: 'warn',
  harms: 'self',
  leavesUnserved: true,
  summary: "An Ingress names ngrok's class only in the class annotation.",
  why: 'The operator reads ingressClassName alone. Without it, an Ingress is served only while the class is the default.',
  source: sources.store,
  examples: () => ({
    given: [ingressClass('ngrok', 'ngrok.com/ingress-controller')],
    bad: [ingress('shop/site', { annotations: { [CLASS_ANNOTATION]: 'ngrok' } })],
    good: [ngrokIngress('shop/site')],
  }),
  *ingress(bound, cluster) {
    // Annotations alone do not show that a class of another name is meant for ngrok.
    if (!isUnserved(bound, cluster) || !(bound.ingressClass ?? bound.className === 'ngrok')) return
    yield {
      subject: bound.className,
      field: classField(bound),
      message: `ngrok ignores ${CLASS_ANNOTATION}, and its class is not the default, so no controller serves this Ingress.`,
      fix: `Remove the annotation, and set ingressClassName to ${quote(bound.className)}.`,
      patch: offer(removing(classField(bound)), adding(CLASS_FIELD, bound.className)),
    }
  },
})
