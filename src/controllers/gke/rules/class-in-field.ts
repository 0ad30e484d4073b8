import { CLASS_ANNOTATION } from '../../../model/records.js'
import { defineRule } from '../../../model/rule.js'
import { ingress } from '../../../toolkit/examples.js'
import { adding, offer, removing } from '../../../toolkit/patches.js'
import { annotationField, CLASS_FIELD } from '../../../util/field.js'
import { quote } from '../../../util/text.js'
import { gkeIngress, inSource } from '../examples.js'
import { EXTERNAL, INTERNAL } from '../installation.js'

export const classInField = defineRule({
  id: 'gke-class-in-field',
  severity: 'warn',
  harms: 'self',
  leavesUnserved: true,
  summary: "An Ingress names GKE's class only in ingressClassName.",
  why: 'GKE reads the class annotation alone, and leaves an Ingress that has just the field. An IngressClass changes nothing.',
  source: inSource('utils/utils.go'),
  examples: () => ({ bad: [ingress('shop/site', { className: EXTERNAL })], good: [gkeIngress('shop/site')] }),
  *ingress({ ingress, via, className }) {
    if (via !== 'field' || ingress.addresses.length > 0) return
    const meant = className.includes('internal') ? INTERNAL : EXTERNAL
    yield {
      subject: className,
      field: CLASS_FIELD,
      message: `GKE does not read ingressClassName ${quote(className)}, so this Ingress gets no load balancer and no Event.`,
      fix: `Remove the field, and set the annotation ${CLASS_ANNOTATION}: ${meant}.`,
      patch: offer(removing(CLASS_FIELD), adding(annotationField(CLASS_ANNOTATION), meant)),
    }
  },
})
