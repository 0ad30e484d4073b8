import { defineRule } from '../../../model/rule.js'
import { specBackends } from '../../../toolkit/routing/bound.js'
import { resourceBackends } from '../../../toolkit/routing/path-faults.js'
import { hasDefaultBackend, hasResourceBackend } from '../../../toolkit/routing/path-triggers.js'
import { passesTlsThrough } from '../annotations.js'
import { ciliumIngress, INGESTION } from '../examples.js'
import { isPassable } from '../paths.js'

export const resourceBackend = defineRule({
  id: 'cilium-resource-backend',
  severity: 'deny',
  harms: 'others',
  summary: 'A backend is a resource, not a Service.',
  why: 'Cilium takes every backend for a Service without looking, so one such Ingress can crash its operator for the whole cluster.',
  source: INGESTION,
  examples: () => ({
    bad: [ciliumIngress('shop/site', {}, { backend: { resource: { kind: 'Bucket', name: 'assets' } } })],
    good: [ciliumIngress('shop/site')],
  }),
  wakesOn: { ingress: [hasResourceBackend, hasDefaultBackend] },
  ingress({ ingress }) {
    const read = passesTlsThrough(ingress)
      ? ingress.paths.filter(isPassable).map(({ backend }) => backend)
      : specBackends(ingress)
    return resourceBackends(read, 'Cilium knows only Services, and its operator can crash on anything else.')
  },
})
