import { defineRule } from '../../model/rule.js'
import { classField } from '../../toolkit/routing/classes.js'
import { outOfScope } from './diagnose.js'
import { controllerWith, site } from './examples.js'

export const controllerOutOfScope = defineRule({
  id: 'controller-out-of-scope',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  onlyIfFieldIsClean: true,
  summary: 'Every visible installation of the controller leaves this Ingress out, by namespace, label or class.',
  why: 'It gets neither a route nor an address, and the controller raises no Event about an object that it does not watch.',
  source: 'the watch and class flags of each controller',
  examples: () => ({
    bad: [controllerWith('--watch-namespace=blog'), site()],
    good: [controllerWith('--watch-namespace=shop'), site()],
  }),
  *ingress(bound, cluster) {
    // An Ingress without a class has a rule of its own.
    if (bound.via === 'none') return
    const found = outOfScope(bound, cluster)
    if (!found) return
    yield {
      subject: bound.className,
      sharedCause: found.evidence,
      field: classField(bound),
      message: `${found.evidence} This Ingress gets neither a route nor an address.`,
      fix: found.fix,
    }
  },
})
