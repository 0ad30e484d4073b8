import { defineRule } from '../../../model/rule.js'
import { specBackends } from '../../../toolkit/routing/bound.js'
import { resourceBackends } from '../../../toolkit/routing/path-faults.js'
import { hasDefaultBackend, hasResourceBackend } from '../../../toolkit/routing/path-triggers.js'
import { isRedirected } from '../annotations.js'
import { HAPROXY_CLASS, haproxyIngress, REPOSITORY } from '../examples.js'

export const resourceBackend = defineRule({
  id: 'haproxy-ingress-resource-backend',
  severity: 'deny',
  harms: 'self',
  summary: 'A backend is a resource, not a Service.',
  why: 'The controller skips the path, with only a log line. Under redirect-to it never looks at the backend.',
  source: `${REPOSITORY} pkg/converters/ingress/ingress.go`,
  examples: () => ({
    given: [HAPROXY_CLASS],
    bad: [haproxyIngress('shop/site', {}, { backend: { resource: { kind: 'Bucket', name: 'assets' } } })],
    good: [haproxyIngress('shop/site')],
  }),
  wakesOn: { ingress: [hasResourceBackend, hasDefaultBackend] },
  ingress: bound =>
    resourceBackends(
      specBackends(bound.ingress).filter(backend => !isRedirected(bound, backend)),
      'HAProxy Ingress knows only Services, and skips it.',
    ),
})
