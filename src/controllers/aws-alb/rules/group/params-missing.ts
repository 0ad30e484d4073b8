import { kindIdOf } from '../../../../model/resource.js'
import { defineRule } from '../../../../model/rule.js'
import { CLASS_FIELD } from '../../../../util/field.js'
import { quote } from '../../../../util/text.js'
import { albIngress, classWithParams, source } from '../../examples.js'
import { memberOf } from '../../member.js'

export const paramsMissing = defineRule({
  id: 'alb-params-missing',
  severity: 'warn',
  harms: 'balancer',
  stopsBalancer: true,
  summary: 'The IngressClass refers to IngressClassParams that do not exist.',
  why: 'The controller takes the class as invalid. A new Ingress gets no ALB, and a current member stops its group.',
  source: source('class_loader'),
  examples: () => ({
    given: classWithParams('private', {}),
    bad: [classWithParams('alb', {})[1], albIngress('shop/site')],
    good: [...classWithParams('alb', {}), albIngress('shop/site')],
  }),
  wakesOn: { ingress: [({ ingressClass }) => ingressClass?.parameters !== undefined] },
  *ingress(bound, cluster) {
    const reference = bound.ingressClass?.parameters
    if (!reference || bound.via === 'annotation') return
    const { apiGroup, kind, name, scope } = reference
    const expected = memberOf(bound).autoMode ? 'eks.amazonaws.com' : 'elbv2.k8s.aws'
    const located = { subject: `${bound.className} ${name}`, field: CLASS_FIELD }
    if (kind !== 'IngressClassParams' || apiGroup !== expected) {
      yield {
        ...located,
        message: `IngressClass ${bound.className} refers to parameters of kind ${quote(kind)} in ${quote(apiGroup)}, which its controller does not read. This Ingress is not reconciled.`,
        fix: `Point the class at IngressClassParams of ${expected}, or use another class.`,
      }
    } else if (bound.params === 'unseen' && scope === 'Cluster' && cluster.knows(kindIdOf({ kind, apiGroup }))) {
      yield {
        ...located,
        message: `IngressClass ${bound.className} refers to IngressClassParams ${quote(name)}, which do not exist. This Ingress is not reconciled.`,
        fix: 'Create the IngressClassParams, or use another class.',
      }
    }
  },
})
