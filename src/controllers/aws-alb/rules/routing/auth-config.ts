import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { annotation } from '../../annotations/prefix.js'
import { albIngress, albService, CERTIFICATE, source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { memberOf } from '../../member.js'
import { ifRead, whyIgnored } from '../../releases.js'
import { blame, describeSetting, setting } from '../../target-groups.js'
import { hasAnnotatedService } from '../triggers.js'
import { authScope, needsProvider } from './auth.js'
import { builtDestinations } from './built.js'
import { COGNITO } from './examples.js'
import { httpsPorts } from './group-listeners.js'

const https = { 'certificate-arn': CERTIFICATE }

export const authConfig = defineRule({
  id: 'alb-auth-config',
  severity: 'deny',
  harms: 'balancer',
  rechecksOn: ['Service'],
  summary: 'auth-type lacks its identity provider, or is combined with jwt-validation.',
  why: 'The controller cannot build the HTTPS listener, so the whole ALB stops updating.',
  source: source('model_build_actions', 'enhanced_backend_builder'),
  examples: () => ({
    given: [albService('shop/web', {})],
    bad: [albIngress('shop/admin', { ...https, 'auth-type': 'cognito' })],
    good: [albIngress('shop/admin', { ...https, ...COGNITO })],
  }),
  wakesOn: { ingress: [/\/auth-type$/, hasAnnotatedService] },
  *ingress(bound, cluster) {
    const member = memberOf(bound)
    if (httpsPorts(member).length === 0) return
    for (const destination of builtDestinations(bound, cluster)) {
      const scope = authScope(member, destination, cluster)
      const type = setting(scope, 'auth-type', 'none')
      if (!needsProvider(type.value)) continue
      const { subject, field, onDependency } = blame(scope, type)
      // An edit of the Ingress can mend either fault, so a Service edit is never alone in it.
      const located = { field, onDependency: onDependency && { field: onDependency.field } }
      const provider = setting(scope, `auth-idp-${type.value}`, '')
      if (annotation(bound.ingress, 'jwt-validation') !== undefined && !whyIgnored(bound, 'jwt-validation')) {
        const fault: Fault = {
          ...located,
          subject: `${subject} jwt-validation`,
          message: `${describeSetting(scope, type)} cannot be combined with jwt-validation, so ${stopsUpdating(member, cluster)}.`,
          fix: 'Keep one of the two, or split the routes over two Ingresses.',
        }
        yield* ifRead('jwt-validation', fault, bound, cluster)
      } else if (provider.from === 'default') {
        yield {
          ...located,
          subject,
          severity: scope.awaitsService ? 'warn' : 'deny',
          message: `${describeSetting(scope, type)} has no ${provider.name} to go with it, so ${stopsUpdating(member, cluster)}.`,
          fix: `Add ${provider.name}, or remove auth-type.`,
        }
      }
    }
  },
})
