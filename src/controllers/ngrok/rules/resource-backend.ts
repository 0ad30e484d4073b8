import { defineRule } from '../../../model/rule.js'
import { hasDefaultBackend, hasResourceBackend } from '../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../util/text.js'
import { ngrokIngress, sources } from '../examples.js'
import { isUsable, sparingSolver, unusableBackend } from '../validity.js'

const resource = { apiGroup: 'ngrok.k8s.ngrok.com', name: 'maintenance' }

export const resourceBackend = defineRule({
  id: 'ngrok-resource-backend',
  severity: 'deny',
  harms: 'self',
  summary: 'A resource backend is not an NgrokTrafficPolicy.',
  why: 'The operator drops the path, or for a default backend the whole Ingress, with only a line in its log.',
  source: sources.translation,
  examples: () => ({
    bad: [ngrokIngress('shop/site', {}, { backend: { resource: { ...resource, kind: 'TrafficPolicy' } } })],
    good: [ngrokIngress('shop/site', {}, { backend: { resource: { ...resource, kind: 'NgrokTrafficPolicy' } } })],
  }),
  wakesOn: { ingress: [hasResourceBackend, hasDefaultBackend] },
  ingress: ({ ingress }) => {
    const faults = ingress.paths
      .filter(({ backend }) => !isUsable(backend))
      .map(({ host, path, backend }) => unusableBackend(backend, `the route ${quote(host + path)}`))
    const { defaultBackend } = ingress.spec
    if (defaultBackend && !isUsable(defaultBackend)) faults.push(unusableBackend(defaultBackend, 'the whole Ingress'))
    return sparingSolver(ingress, faults)
  },
})
