import { defineRule } from '../../../model/rule.js'
import { unresolvableMiddlewares } from '../annotations/middlewares.js'
import { onBackends, onIngress, onDependency } from '../annotations/service-users.js'
import { traefikIngress } from '../examples.js'
import { hasUnusualService, MIDDLEWARES, OWN_KEY } from './triggers.js'

export const middlewareReference = defineRule({
  id: 'traefik-middleware-reference',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'A middleware is named in a form that Traefik cannot resolve.',
  why: 'A router with a middleware that is not found is disabled. A Middleware object goes by namespace-name@kubernetescrd.',
  source: 'traefik/traefik pkg/server/middleware/middlewares.go, pkg/provider/kubernetes/crd/kubernetes.go',
  examples: () => ({
    bad: [traefikIngress('shop/site', { 'router.middlewares': 'login' })],
    good: [traefikIngress('shop/site', { 'router.middlewares': 'shop-login@kubernetescrd' })],
  }),
  wakesOn: { ingress: [MIDDLEWARES, hasUnusualService], service: [OWN_KEY] },
  *ingress(bound, cluster) {
    yield* onIngress(unresolvableMiddlewares(bound.ingress), bound)
    yield* onBackends(unresolvableMiddlewares, bound, cluster)
  },
  service: (service, cluster) => onDependency(unresolvableMiddlewares(service), service, cluster),
})
