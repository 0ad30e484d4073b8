import { defineRule } from '../../../model/rule.js'
import { describeBackend, isSolver, specBackends } from '../../../toolkit/routing/bound.js'
import { hasDefaultBackend, hasResourceBackend } from '../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../util/text.js'
import { agicIngress, source } from '../examples.js'

export const resourceBackend = defineRule({
  id: 'agic-resource-backend',
  severity: 'deny',
  harms: 'balancer',
  summary: 'A backend is a resource, not a Service.',
  why: 'AGIC reads the Service of every backend without checking that there is one, and crashes.',
  source: source('appgw/configbuilder', 'appgw/ingress_rules'),
  examples: () => ({
    bad: [agicIngress('shop/site', {}, { backend: { resource: { kind: 'StorageBucket', name: 'assets' } } })],
    good: [agicIngress('shop/site')],
  }),
  wakesOn: { ingress: [hasResourceBackend, hasDefaultBackend] },
  *ingress({ ingress }) {
    for (const backend of specBackends(ingress)) {
      if (backend.type !== 'resource') continue
      yield {
        subject: describeBackend(backend),
        field: `${backend.field}.resource`,
        severity: isSolver(ingress) ? 'warn' : 'deny',
        message: `Backend ${quote(describeBackend(backend))} is no Service. AGIC crashes on it, and the gateway takes no more updates.`,
        fix: 'Use a Service as the backend.',
      }
    }
  },
})
