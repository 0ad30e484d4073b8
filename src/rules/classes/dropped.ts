import { defineRule } from '../../model/rule.js'
import { ingress } from '../../toolkit/examples.js'
import { adding, offer } from '../../toolkit/patches.js'
import { CLASS_FIELD } from '../../util/field.js'
import { quote } from '../../util/text.js'
import { mayServeClassless, namesNoClass, nginxClass } from './classless.js'

export const ingressClassDropped = defineRule({
  id: 'ingress-class-dropped',
  severity: 'warn',
  harms: 'self',
  summary: 'An update takes the class off an Ingress.',
  why: 'The API server fills in the default class on creation only, so the controller lets go of the Ingress.',
  source: 'kubernetes/ingress-nginx internal/ingress/controller/store/store.go; observed on kube-apiserver 1.34',
  examples: () => ({
    given: [nginxClass('nginx', true), ingress('shop/site', { className: 'nginx' })],
    bad: [ingress('shop/site')],
    good: [ingress('shop/site', { className: 'nginx', path: '/shop' })],
  }),
  onUpdate: {
    *ingress({ ingress, via }, stored, cluster) {
      if (via !== 'none' || !namesNoClass(ingress) || !cluster.knows('IngressClass')) return
      if (!stored.className || namesNoClass(stored.ingress)) return
      if (stored.certain ? stored.controller.classes.takesClassless?.(cluster) : mayServeClassless(cluster)) return
      yield {
        subject: stored.className,
        field: CLASS_FIELD,
        message: `This update drops class ${quote(stored.className)}, whose controller stops serving the Ingress. A default class is given to new Ingresses only.`,
        fix: `Set ingressClassName to ${quote(stored.className)}.`,
        patch: offer(adding(CLASS_FIELD, stored.className)),
      }
    },
  },
})
