import { needsIngressClass } from '../../kinds/ingress-class.js'
import { CLASS_ANNOTATION } from '../../model/records.js'
import { defineRule } from '../../model/rule.js'
import { ingress } from '../../toolkit/examples.js'
import { respeltName } from '../../toolkit/patches.js'
import { CLASS_FIELD } from '../../util/field.js'
import { nearest, quote } from '../../util/text.js'
import { chooseAClass, lacksChosenClass, nginxClass } from './classless.js'

export const ingressClassUnknown = defineRule({
  id: 'ingress-class-unknown',
  severity: 'warn',
  harms: 'self',
  leavesUnserved: true,
  summary: 'ingressClassName names no IngressClass.',
  why: 'No controller serves the Ingress until the class exists.',
  source:
    'kubernetes/ingress-nginx internal/ingress/controller/store/store.go; ' +
    'kubernetes-sigs/aws-load-balancer-controller pkg/ingress/class_loader.go',
  examples: () => ({
    given: [nginxClass('nginx')],
    bad: [ingress('shop/site', { className: 'ngnix' })],
    good: [ingress('shop/site', { className: 'nginx' })],
  }),
  wakesOn: { ingress: [lacksChosenClass] },
  *ingress(bound, cluster) {
    const { className, ingressClass } = bound
    if (ingressClass || !cluster.knows('IngressClass') || !needsIngressClass(bound, cluster)) return
    // An annotation that differs has a rule of its own.
    if ((bound.ingress.annotations.get(CLASS_ANNOTATION) || className) !== className) return
    const names = [...cluster.ingressClasses()].map(({ name }) => name)
    const meant = nearest(className, names)
    yield {
      subject: className,
      sharedCause: className,
      field: CLASS_FIELD,
      message: `ingressClassName ${quote(className)} names no IngressClass, so no controller serves this Ingress.`,
      fix: meant
        ? `Did you mean ${quote(meant)}? Correct the name, or create the IngressClass.`
        : chooseAClass(cluster),
      patch: respeltName(CLASS_FIELD, className, meant, names),
    }
  },
})
