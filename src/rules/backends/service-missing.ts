import type { Fault } from '../../model/finding.js'
import type { ServiceBackend } from '../../model/records.js'
import { keyOf, type Reviewed } from '../../model/resource.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { servicesIn, servicesNamed } from '../../toolkit/namesakes.js'
import { ingress, service } from '../../toolkit/examples.js'
import { serviceKeyOf } from '../../toolkit/neighbours.js'
import { offer, replacing } from '../../toolkit/patches.js'
import { listOf, nearest, quote } from '../../util/text.js'
import type { Link } from '../../model/hops.js'
import { linksOf } from '../../toolkit/hops/links.js'
import { hasUnsoundLink } from '../triggers.js'
import { backendFields } from './fields.js'

/** A route that is split between several Services cannot be answered with an error on its own. */
function splitsTraffic({ field, name }: ServiceBackend, links: readonly Link[]): boolean {
  return field.startsWith('metadata.') && links.some(({ backend }) => backend.field === field && backend.name !== name)
}

function fixFor(backend: ServiceBackend, object: Reviewed, cluster: ClusterView): Pick<Fault, 'fix' | 'patch'> {
  const { kind, namespace } = object
  const create = `Create the Service in ${backend.namespace ? `namespace ${backend.namespace}` : `the namespace of the ${kind}`}`
  const nearby = servicesIn(backend.namespace ?? namespace, cluster) ?? []
  const meant = nearest(backend.name, nearby.map(({ name }) => name).sort())
  if (meant) {
    const at = backendFields(kind, backend.field)
    // Never safe: the Service may be deployed from elsewhere, and its traffic would go to a stranger.
    const patch = at && offer(replacing(at.name, backend.name, meant))
    return { fix: `Did you mean ${quote(meant)}? ${create}, or correct the name.`, patch }
  }
  const elsewhere = servicesNamed(backend.name, cluster).map(({ key }) => key)
  if (elsewhere.length === 0 || backend.namespace) return { fix: `${create}, or correct the name.` }
  return {
    fix: `That name exists only in another namespace, as ${listOf(elsewhere.sort(), 'and', 2)}. ${create}, or move the route there.`,
  }
}

export const backendServiceMissing = defineRule({
  id: 'backend-service-missing',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'A backend names a Service that is not in the namespace of the Ingress.',
  why: 'The route answers with an error until the Service exists. An ALB that splits a route between several Services stops updating.',
  source:
    'kubernetes/ingress-nginx internal/ingress/controller/controller.go; ' +
    'kubernetes-sigs/aws-load-balancer-controller pkg/ingress/enhanced_backend_builder.go',
  examples: () => ({
    given: [service('shop/web')],
    bad: [ingress('shop/site', { className: 'nginx', service: 'wbe' })],
    good: [ingress('shop/site', { className: 'nginx' })],
  }),
  wakesOn: { routes: [hasUnsoundLink] },
  *routes(set, cluster) {
    if (!cluster.knows('Service')) return
    const links = linksOf(set, cluster)
    for (const { backend, service } of links) {
      if (service) continue
      const effect = splitsTraffic(backend, links) ? set.missingPortEffect?.(cluster) : undefined
      yield {
        subject: keyOf(backend.namespace ?? '', backend.name),
        field: backend.field,
        stopsBalancer: effect !== undefined,
        message: `Service ${quote(serviceKeyOf(set.object, backend))} does not exist, so ${effect ?? 'the route answers with an error, such as 503 or 404'}.`,
        ...fixFor(backend, set.object, cluster),
      }
    }
  },
})
