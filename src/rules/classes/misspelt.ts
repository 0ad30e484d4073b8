import { defineRule } from '../../model/rule.js'
import { ingress } from '../../toolkit/examples.js'
import { adding, offer, removing } from '../../toolkit/patches.js'
import { CLASS_FIELD } from '../../util/field.js'
import { quote } from '../../util/text.js'
import { lacksChosenClass, nginxClass } from './classless.js'
import { strayClassOf } from './stray-class.js'
import { isLeftUnserved } from './unset.js'

export const ingressClassMisspelt = defineRule({
  id: 'ingress-class-key-unread',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: 'The class is named under a misspelt key, or in a label.',
  why: 'No controller looks there, so the Ingress goes to the default class, or to none.',
  source: 'kubernetes/api networking/v1beta1/well_known_annotations.go',
  examples: () => ({
    given: [nginxClass('nginx')],
    bad: [ingress('shop/site', { annotations: { 'kubernets.io/ingress.class': 'nginx' } })],
    good: [ingress('shop/site', { className: 'nginx' })],
  }),
  wakesOn: { ingress: [lacksChosenClass] },
  *ingress(bound, cluster) {
    const stray = strayClassOf(bound.ingress, cluster)
    // ingress-class-unset names this cause too.
    if (!stray || isLeftUnserved(bound, cluster)) return
    const { className, controller } = bound
    if (
      stray.value === className ||
      (!className &&
        controller.classes.usualClassNames.includes(stray.value) &&
        controller.classes.takesClassless?.(cluster))
    )
      return
    yield {
      subject: stray.field,
      field: stray.field,
      message: `${stray.cause}, so this Ingress has ${className ? `the default class ${quote(className)}` : 'no class'} in place of ${quote(stray.value)}.`,
      fix: `Set spec.ingressClassName to ${quote(stray.value)}.`,
      patch: offer(removing(stray.field), adding(CLASS_FIELD, stray.value)),
    }
  },
})
