import { defineRule } from '../../../../model/rule.js'
import { manifest } from '../../../../toolkit/examples.js'
import { CLASS_FIELD } from '../../../../util/field.js'
import { listOf, quote } from '../../../../util/text.js'
import { albIngress, classWithParams, source } from '../../examples.js'
import { memberOf } from '../../member.js'
import { hasParams } from '../triggers.js'
import { unmetSelector } from './rivals.js'

export const namespaceNotSelected = defineRule({
  id: 'alb-namespace-not-selected',
  severity: 'deny',
  harms: 'balancer',
  summary: "The namespaceSelector of the class's parameters excludes the Ingress's namespace.",
  why: 'The controller takes the class as invalid there. A new Ingress gets no ALB, and a current member stops its group.',
  source: source('class_loader'),
  examples: () => ({
    given: classWithParams('alb', { namespaceSelector: { matchLabels: { exposure: 'public' } } }),
    bad: [manifest('v1', 'Namespace', 'shop', {}, {}), albIngress('shop/site')],
    good: [manifest('v1', 'Namespace', 'shop', { labels: { exposure: 'public' } }, {}), albIngress('shop/site')],
  }),
  wakesOn: { ingress: [hasParams] },
  *ingress(bound, cluster) {
    const unmet = unmetSelector(memberOf(bound), cluster)
    if (unmet.length === 0) return
    const { className, ingress } = bound
    yield {
      subject: className,
      field: CLASS_FIELD,
      message: `Class ${className} is closed to namespace ${ingress.namespace}: the namespaceSelector of its IngressClassParams requires ${listOf(unmet.map(quote), 'and', 3)}. This Ingress is not reconciled.`,
      fix: 'Use another class, or first have the namespace labelled to match.',
    }
  },
})
