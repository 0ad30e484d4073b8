import { defineRule } from '../../../model/rule.js'
import { isSolver, specBackends } from '../../../toolkit/routing/bound.js'
import { hasDefaultBackend, hasResourceBackend } from '../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../util/text.js'
import { kongIngress, REPOSITORY } from '../examples.js'
import { isUsableBackend } from '../paths.js'

export const resourceBackend = defineRule({
  id: 'kong-resource-backend',
  severity: 'deny',
  harms: 'self',
  summary: 'A resource backend is no KongServiceFacade.',
  why: 'The controller drops the path and gives the Ingress no address.',
  source: `${REPOSITORY} internal/dataplane/translator/subtranslator/ingress.go`,
  examples: () => ({
    bad: [kongIngress('shop/site', {}, { backend: { resource: { kind: 'Bucket', name: 'assets' } } })],
    good: [kongIngress('shop/site')],
  }),
  wakesOn: { ingress: [hasResourceBackend, hasDefaultBackend] },
  *ingress({ ingress }) {
    for (const backend of specBackends(ingress)) {
      if (backend.type === 'service' || isUsableBackend(backend)) continue
      yield {
        subject: `${backend.kind} ${backend.name}`,
        field: backend.field,
        severity: isSolver(ingress) ? 'warn' : undefined,
        message: `The resource backend ${quote(backend.name)} is of kind ${quote(backend.kind)}, which Kong cannot route to.`,
        fix: 'Use a Service or a KongServiceFacade.',
      }
    }
  },
})
