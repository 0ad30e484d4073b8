import { defineRule } from '../../../../model/rule.js'
import { describeBackend } from '../../../../toolkit/routing/bound.js'
import { hasDefaultBackend, hasResourceBackend } from '../../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../../util/text.js'
import { albIngress, source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { memberOf } from '../../member.js'
import { builtDestinations } from './built.js'

const bucket = { resource: { apiGroup: 'storage.example.com', kind: 'Bucket', name: 'assets' } }

export const resourceBackend = defineRule({
  id: 'alb-resource-backend',
  severity: 'deny',
  harms: 'balancer',
  summary: 'A backend is a resource, not a Service.',
  why: 'The controller takes only Services and actions, so the whole ALB stops updating.',
  source: source('enhanced_backend_builder'),
  examples: () => ({ bad: [albIngress('shop/site', {}, { backend: bucket })], good: [albIngress('shop/site')] }),
  wakesOn: { ingress: [hasResourceBackend, hasDefaultBackend] },
  *ingress(bound, cluster) {
    for (const { backend } of builtDestinations(bound, cluster)) {
      if (backend.type !== 'resource') continue
      yield {
        subject: describeBackend(backend),
        field: backend.field,
        message: `The resource backend ${quote(describeBackend(backend))} is not supported, so ${stopsUpdating(memberOf(bound), cluster)}.`,
        fix: 'Route to a Service, or to an action through the port name use-annotation.',
      }
    }
  },
})
