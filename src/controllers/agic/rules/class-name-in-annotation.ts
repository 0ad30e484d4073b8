import { CLASS_ANNOTATION } from '../../../model/records.js'
import { defineRule } from '../../../model/rule.js'
import { ingress } from '../../../toolkit/examples.js'
import { adding, offer, removing } from '../../../toolkit/patches.js'
import { classField } from '../../../toolkit/routing/classes.js'
import { CLASS_FIELD } from '../../../util/field.js'
import { quote } from '../../../util/text.js'
import { isUnserved } from '../class.js'
import { source } from '../examples.js'
import { STOCK_CLASS, STOCK_CONTROLLER } from '../installation.js'

export const classNameInAnnotation = defineRule({
  id: 'agic-class-name-in-annotation',
  severity: 'warn',
  harms: 'self',
  leavesUnserved: true,
  summary: "The class annotation holds the name of AGIC's IngressClass.",
  why: 'AGIC compares the annotation with its controller string, and then does not look at ingressClassName.',
  source: source('k8scontext/context'),
  examples: () => ({
    bad: [ingress('shop/site', { annotations: { [CLASS_ANNOTATION]: STOCK_CLASS } })],
    good: [ingress('shop/site', { className: STOCK_CLASS })],
  }),
  *ingress(bound, cluster) {
    if (!isUnserved(bound, cluster)) return
    const { className, ingressClass } = bound
    yield {
      subject: className,
      field: classField(bound),
      message: `${CLASS_ANNOTATION} is ${quote(className)}, but AGIC expects ${quote(ingressClass?.controller ?? STOCK_CONTROLLER)} there. No controller serves this Ingress.`,
      fix: `Remove the annotation, and set ingressClassName to ${quote(className)}.`,
      patch: offer(removing(classField(bound)), adding(CLASS_FIELD, className)),
    }
  },
})
