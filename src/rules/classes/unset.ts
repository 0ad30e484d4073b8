import type { BoundIngress } from '../../model/controller.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { ingress } from '../../toolkit/examples.js'
import { adding, offer } from '../../toolkit/patches.js'
import { defaultClassOf } from '../../toolkit/routing/classes.js'
import { CLASS_FIELD } from '../../util/field.js'
import { chooseAClass, lacksChosenClass, mayServeClassless, namesNoClass, nginxClass } from './classless.js'
import { strayClassOf } from './stray-class.js'

export function isLeftUnserved({ ingress, via }: BoundIngress, cluster: ClusterView): boolean {
  return via === 'none' && namesNoClass(ingress) && cluster.knows('IngressClass') && !mayServeClassless(cluster)
}

export const ingressClassUnset = defineRule({
  id: 'ingress-class-unset',
  severity: 'warn',
  harms: 'self',
  leavesUnserved: true,
  onlyIfFieldIsClean: true,
  summary: 'An Ingress has no class, and no controller takes such Ingresses.',
  why: 'Nothing serves it. A default class helps only if it exists when the Ingress is created.',
  source: 'kubernetes/ingress-nginx internal/ingress/controller/store/store.go',
  examples: () => ({
    given: [nginxClass('nginx')],
    bad: [ingress('shop/site')],
    good: [ingress('shop/site', { className: 'nginx' })],
  }),
  wakesOn: { ingress: [lacksChosenClass] },
  *ingress(bound, cluster) {
    if (!isLeftUnserved(bound, cluster)) return
    const stray = strayClassOf(bound.ingress, cluster)
    const reason = defaultClassOf(cluster.ingressClasses())
      ? 'the default class is given to new Ingresses only'
      : 'no IngressClass is the default'
    const [only, another] = cluster.ingressClasses()
    yield {
      subject: 'no class',
      field: CLASS_FIELD,
      sharedCause: stray ? undefined : reason,
      message: `ingressClassName is not set and ${reason}, so no controller serves this Ingress.${stray ? ` Note that ${stray.cause}.` : ''}`,
      fix: chooseAClass(cluster),
      patch: only && !another ? offer(adding(CLASS_FIELD, only.name)) : undefined,
    }
  },
})
