import { defineRule } from '../../../model/rule.js'
import { specBackends } from '../../../toolkit/routing/bound.js'
import { hasDefaultBackend, hasResourceBackend } from '../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../util/text.js'
import { contourIngress, PROCESSOR } from '../examples.js'

export const resourceBackend = defineRule({
  id: 'contour-resource-backend',
  severity: 'deny',
  harms: 'balancer',
  summary: 'A backend is a resource, not a Service.',
  why: 'Contour takes every backend for a Service without looking, so one such Ingress can crash it for the whole cluster.',
  source: PROCESSOR,
  examples: () => ({
    bad: [contourIngress('shop/site', {}, { backend: { resource: { kind: 'Bucket', name: 'assets' } } })],
    good: [contourIngress('shop/site')],
  }),
  wakesOn: { ingress: [hasResourceBackend, hasDefaultBackend] },
  // Challenge paths earn no leniency here: a real solver has a Service, and the crash would be the same.
  *ingress({ ingress }) {
    for (const backend of specBackends(ingress)) {
      if (backend.type === 'service') continue
      yield {
        subject: `${backend.kind} ${backend.name}`,
        field: backend.field,
        message: `The backend ${quote(backend.name)} is a resource of kind ${quote(backend.kind)}. Contour knows only Services, and can crash on anything else.`,
        fix: 'Replace backend.resource with backend.service.',
      }
    }
  },
})
