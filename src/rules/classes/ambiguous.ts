import { defineRule } from '../../model/rule.js'
import { ingress } from '../../toolkit/examples.js'
import { CLASS_FIELD } from '../../util/field.js'
import { listOf, quote } from '../../util/text.js'
import { lacksChosenClass, nginxClass } from './classless.js'

export const ingressClassAmbiguous = defineRule({
  id: 'ingress-class-ambiguous',
  severity: 'warn',
  harms: 'self',
  summary: 'An Ingress names no class, and several are the default.',
  why: 'The API server picks the newest default, which may be a public load balancer where an internal one was meant.',
  source:
    'kubernetes/kubernetes plugin/pkg/admission/network/defaultingressclass/admission.go; observed on kube-apiserver 1.34',
  examples: () => ({
    given: [nginxClass('internal', true), nginxClass('public', true)],
    bad: [ingress('shop/site')],
    good: [ingress('shop/site', { className: 'public' })],
  }),
  wakesOn: { ingress: [lacksChosenClass] },
  *ingress({ ingress: { classDefaulted, spec } }, cluster) {
    if (!classDefaulted || !spec.className) return
    const defaults = [...cluster.ingressClasses()].filter(({ isDefault }) => isDefault).map(({ name }) => name)
    if (defaults.length < 2 || !defaults.includes(spec.className)) return
    yield {
      subject: spec.className,
      field: CLASS_FIELD,
      message: `IngressClasses ${listOf(defaults.sort().map(quote), 'and', 3)} are each the default. This Ingress named none, and the API server chose ${quote(spec.className)}.`,
      fix: 'Set ingressClassName, or leave only one class marked as the default.',
    }
  },
})
