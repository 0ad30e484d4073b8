import type { Fault } from '../../../../model/finding.js'
import { defineRule, type RuleExtension } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { FROM_OBJECTS } from '../../../../toolkit/shared/traefik-middlewares.js'
import { concat } from '../../../../util/collections.js'
import { quote } from '../../../../util/text.js'
import { middlewareKind } from '../../kinds/middleware.js'
import { middlewaresByName } from '../../middlewares.js'
import { middlewareMissing } from '../../rules/middleware-missing.js'
import { unknownAmong, unknownEntryPoint } from '../../rules/unknown-entry-point.js'
import { ingressRoute, ROUTE_SOURCE, traefikWithRoutes } from '../examples.js'
import type { IngressRoute, Target } from '../records.js'
import { isQuotedNumber, lacksMiddleware, lacksTraefikService, portOf } from '../references.js'
import { barredIn, setupsTaking } from '../serving.js'

const DROPS = 'Traefik drops the route, which then answers 404.'
const HOST = 'Host(`shop.example.com`)'

export const crossNamespace = defineRule({
  id: 'traefik-cross-namespace-reference',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'An IngressRoute names a Middleware or Service of another namespace, and Traefik does not allow that.',
  why: 'Traefik drops the route, although the object exists. Any Middleware that is written with @kubernetescrd counts.',
  source: ROUTE_SOURCE,
  examples: () => ({
    given: [traefikWithRoutes()],
    bad: [ingressRoute('shop/site', { match: HOST, middlewares: [{ name: 'login', namespace: 'edge' }] })],
    good: [ingressRoute('shop/site', { match: HOST, middlewares: [{ name: 'login' }] })],
  }),
  *traefikIngressRoute(route, cluster) {
    for (const entry of route.spec.routes) {
      const barred = setupsTaking(route, cluster).map(setup => barredIn(route, entry, setup))
      if (barred.some(({ length }) => length === 0)) continue
      for (const { name, namespace, field } of barred[0] ?? []) {
        const subject = name.includes('@') ? name : `${namespace ?? ''}/${name}`
        yield {
          subject,
          field,
          message: `${quote(subject)} counts as another namespace's, and Traefik runs without allowCrossNamespace. ${DROPS}`,
          fix: `Use an object of namespace ${route.namespace}, by its bare name, or start Traefik with --providers.kubernetescrd.allowCrossNamespace.`,
        }
      }
    }
  },
})

type Flaw = Pick<Fault, 'message' | 'fix' | 'severity'>

function flawOf(route: IngressRoute, target: Target, cluster: ClusterView): Flaw | undefined {
  const { name, namespace = route.namespace, port } = target
  if (lacksTraefikService(route, target, cluster)) {
    const message = `TraefikService ${quote(`${namespace}/${name}`)} does not exist.`
    return { severity: 'warn', message, fix: 'Create it, or correct the name or the kind.' }
  }
  if (!target.isService) return undefined
  // Older releases take that suffix off the name of a Service.
  if (name.includes('@') && !name.endsWith(FROM_OBJECTS))
    return { message: `${quote(name)} is looked up as a Kubernetes Service.`, fix: 'Add kind: TraefikService.' }
  if (port === undefined) return { message: `Service ${quote(name)} is named without a port.`, fix: 'Add its port.' }
  if (!isQuotedNumber(port)) return undefined
  // A Service may name a port "80". One that has neither the name nor the number is left to the general rule.
  const service = cluster.service(namespace, name)
  if (service && (portOf(service, port) || !portOf(service, Number(port)))) return undefined
  const message = `In quotes, ${quote(port)} is the name of a port, which Service ${quote(name)} ${service ? 'lacks' : 'is unlikely to have'}.`
  return { severity: service ? 'deny' : 'warn', message, fix: 'Remove the quotes.' }
}

export const invalidService = defineRule({
  id: 'traefik-invalid-route-service',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary:
    'A service of an IngressRoute has no port, a port number in quotes or the wrong kind, or is a missing TraefikService.',
  why: 'One service that cannot be loaded drops the whole route.',
  source: ROUTE_SOURCE,
  examples: () => ({
    bad: [ingressRoute('shop/site', { match: HOST, services: [{ name: 'api@internal' }] })],
    good: [ingressRoute('shop/site', { match: HOST, services: [{ name: 'api@internal', kind: 'TraefikService' }] })],
  }),
  *traefikIngressRoute(route, cluster) {
    for (const target of concat(route.spec.routes, ({ services }) => services)) {
      const flaw = flawOf(route, target, cluster)
      const subject = `${target.namespace ?? ''}/${target.name}:${target.port ?? ''}`
      if (flaw) yield { ...flaw, subject, field: target.field, message: `${flaw.message} ${DROPS}` }
    }
  },
})

export const referenceExtensions: RuleExtension[] = [
  {
    id: middlewareMissing.id,
    *traefikIngressRoute(route, cluster) {
      for (const named of concat(route.spec.routes, ({ middlewares }) => middlewares)) {
        if (setupsTaking(route, cluster).length === 0 || !lacksMiddleware(route, named, cluster)) continue
        const { name, namespace = route.namespace, field } = named
        const subject = name.includes('@') ? name : `${namespace}/${name}`
        const meant =
          cluster.find(middlewareKind, namespace, name.replace(`${namespace}-`, '')) ??
          cluster.distinct(middlewaresByName, name)[0]?.sample
        yield {
          subject,
          field,
          sharedCause: `the middleware ${subject}`,
          message: `Middleware ${quote(subject)} does not exist. Without it ${DROPS}`,
          fix: meant
            ? `Did you mean name: ${meant.name} in namespace ${meant.namespace}? Name that, or create the other.`
            : 'Create it, or correct the name.',
        }
      }
    },
  },
  {
    id: unknownEntryPoint.id,
    *traefikIngressRoute(route, cluster) {
      const { entryPoints } = route.spec
      const unknown = entryPoints.length > 0 && unknownAmong(entryPoints, setupsTaking(route, cluster))
      if (!unknown) return
      yield {
        subject: entryPoints.join(),
        field: 'spec.entryPoints',
        message: `${quote(entryPoints.join())} names no entry point of ${unknown.owners}, so this IngressRoute gets no request.`,
        fix: `Use ${unknown.choices}, or remove entryPoints.`,
      }
    },
  },
]
