import { defineRule } from '../../../../model/rule.js'
import { annotation, fieldOf } from '../../annotations/prefix.js'
import { albIngress, source } from '../../examples.js'
import { listenerRulesOf, usesAction, type Destination } from '../../listener-rules.js'
import { describeListener, type Listener } from '../../listeners.js'
import { memberOf, type Member } from '../../member.js'
import { hasMalformedSslRedirect, isRedirect, listenersServing, loopsOn } from '../../redirects.js'
import { blame, describeSetting, setting } from '../../target-groups.js'
import { hasAnnotatedService } from '../triggers.js'
import { authScope, needsProvider } from './auth.js'
import { builtDestinations, isRule } from './built.js'
import { COGNITO } from './examples.js'

function forwards({ backend, action }: Destination): boolean {
  return usesAction(backend) ? action?.type === 'forward' : backend.type === 'service'
}

/** Then no request is left for the default backend. */
function redirectsEverything(member: Member, listener: Listener): boolean {
  return listenerRulesOf(member).some(
    rule =>
      isRedirect(rule) &&
      !loopsOn(rule, listener) &&
      [rule.hosts, rule.hostRegexes, rule.pathRegexes, rule.narrowing].every(({ length }) => length === 0) &&
      (rule.patterns.length === 0 || rule.patterns.includes('/*')),
  )
}

const both = { ...COGNITO, 'listen-ports': '[{"HTTP": 80}, {"HTTPS": 443}]' }

export const authOnHttp = defineRule({
  id: 'alb-auth-on-http',
  severity: 'warn',
  harms: 'self',
  impact: 'unprotected',
  rechecksOn: ['Service'],
  summary: 'A route with authentication or JWT validation is also served on an HTTP listener.',
  why: 'The controller adds those steps on HTTPS listeners only. Over HTTP, anybody reaches the backend.',
  source: source('model_build_actions', 'enhanced_backend_builder'),
  examples: () => ({
    bad: [albIngress('shop/admin', both)],
    good: [albIngress('shop/admin', { ...both, 'ssl-redirect': '443' })],
  }),
  wakesOn: { ingress: [/\/(?:auth-type|jwt-validation)$/, hasAnnotatedService] },
  *ingress(bound, cluster) {
    const member = memberOf(bound)
    if (hasMalformedSslRedirect(member)) return
    const validatesJwt = annotation(bound.ingress, 'jwt-validation') !== undefined
    for (const destination of builtDestinations(bound, cluster).filter(forwards)) {
      const scope = authScope(member, destination, cluster)
      const type = setting(scope, 'auth-type', 'none')
      const authenticates = needsProvider(type.value)
      if (!authenticates && !validatesJwt) continue
      const plain = listenersServing(member, destination, cluster).find(
        listener => listener.protocol === 'HTTP' && (isRule(destination) || !redirectsEverything(member, listener)),
      )
      if (!plain) continue
      yield {
        ...(authenticates ? blame(scope, type) : { subject: 'jwt-validation', field: fieldOf('jwt-validation') }),
        message: `${authenticates ? describeSetting(scope, type) : 'jwt-validation'} applies on HTTPS only. Listener ${describeListener(plain)} serves backend ${destination.backend.name} without authentication.`,
        fix: 'Listen on HTTPS only, or list an HTTPS port in listen-ports and set ssl-redirect.',
      }
    }
  },
})
