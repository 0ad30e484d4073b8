import { CLASS_ANNOTATION } from '../../../../model/records.js'
import { defineRule } from '../../../../model/rule.js'
import { ingressClass } from '../../../../toolkit/examples.js'
import { annotationField } from '../../../../util/field.js'
import { quote } from '../../../../util/text.js'
import { albAnnotations } from '../../annotations/table.js'
import { AUTO_MODE } from '../../controllers.js'
import { albIngress } from '../../examples.js'
import { memberOf } from '../../member.js'

const FIXES = new Map([
  ['group.name', 'Set spec.group.name in the IngressClassParams of the class.'],
  ['shield-advanced-protection', 'Remove it, and protect the ALB in AWS Shield itself.'],
])

export const notInAutoMode = defineRule({
  id: 'alb-not-in-auto-mode',
  severity: 'warn',
  harms: 'self',
  summary: 'An annotation is not supported by EKS Auto Mode.',
  why: 'Auto Mode ignores it. Without its group, for one, an Ingress gets an ALB of its own.',
  source: 'awsdocs/amazon-eks-user-guide latest/ug/automode/auto-configure-alb.adoc',
  examples: () => ({
    given: [ingressClass('alb', AUTO_MODE)],
    bad: [albIngress('shop/site', { 'group.name': 'public' })],
    good: [albIngress('shop/site')],
  }),
  wakesOn: { ingress: [bound => memberOf(bound).autoMode] },
  *ingress(bound) {
    const { autoMode, params } = memberOf(bound)
    if (!autoMode) return
    for (const { name, text, field, row } of albAnnotations.read(bound.ingress)) {
      if (!row?.notInAutoMode || (name === 'group.name' && params.group?.name === text)) continue
      yield {
        subject: name,
        field,
        message: `${name} ${quote(text)} is ignored: class ${bound.className} belongs to EKS Auto Mode, which does not support it.`,
        fix: FIXES.get(name) ?? 'Use wafv2-acl-arn, with a WAFv2 web ACL.',
      }
    }
    if (!bound.ingress.annotations.has(CLASS_ANNOTATION)) return
    yield {
      subject: CLASS_ANNOTATION,
      field: annotationField(CLASS_ANNOTATION),
      message: `Class ${bound.className} belongs to EKS Auto Mode, which does not support the annotation ${CLASS_ANNOTATION}.`,
      fix: `Remove it, and set spec.ingressClassName: ${bound.className}.`,
    }
  },
})
