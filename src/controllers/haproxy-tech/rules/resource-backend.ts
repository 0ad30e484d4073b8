import { defineRule } from '../../../model/rule.js'
import { specBackends } from '../../../toolkit/routing/bound.js'
import { resourceBackends } from '../../../toolkit/routing/path-faults.js'
import { hasDefaultBackend, hasResourceBackend } from '../../../toolkit/routing/path-triggers.js'
import { REPOSITORY, TECH_CLASS, techIngress } from '../examples.js'

export const resourceBackend = defineRule({
  id: 'haproxy-tech-resource-backend',
  severity: 'deny',
  harms: 'self',
  summary: 'A backend is a resource, not a Service.',
  why: 'The controller drops the path, with only a log line.',
  source: `${REPOSITORY} pkg/store/convert.go`,
  examples: () => ({
    given: [TECH_CLASS],
    bad: [techIngress('shop/site', {}, { backend: { resource: { kind: 'Bucket', name: 'assets' } } })],
    good: [techIngress('shop/site')],
  }),
  wakesOn: { ingress: [hasResourceBackend, hasDefaultBackend] },
  ingress: ({ ingress }) => resourceBackends(specBackends(ingress), 'HAProxy knows only Services, and drops it.'),
})
