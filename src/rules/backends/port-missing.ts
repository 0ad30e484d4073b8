import type { Patch } from '../../model/finding.js'
import type { PortRef, Service, ServiceBackend, ServicePort } from '../../model/records.js'
import { keyOf, type Reviewed } from '../../model/resource.js'
import { defineRule } from '../../model/rule.js'
import { ingress, service } from '../../toolkit/examples.js'
import { adding, offer, removing, replacing, respeltName } from '../../toolkit/patches.js'
import { mapDefined } from '../../util/collections.js'
import { isSwap } from '../../util/slips.js'
import { listOf, nearest, quote } from '../../util/text.js'
import { linksOf } from '../../toolkit/hops/links.js'
import { hasUnsoundLink } from '../triggers.js'
import { backendFields } from './fields.js'

function describe({ port, name }: ServicePort): string {
  return name ? `${port} (${name})` : String(port)
}

function fixFor({ spec: { ports } }: Service, wanted: PortRef, { kind }: Reviewed): string {
  const meant = ports.find(({ targetPort }) => targetPort === wanted)
  if (meant) return `${quote(wanted)} is a targetPort: name port ${describe(meant)} in the ${kind}.`
  const choices = ports.length > 0 ? `, or name ${listOf(ports.map(describe), 'or', 4)} in the ${kind}` : ''
  return `Give the Service this port${choices}.`
}

/** The port that was probably meant: by its targetPort, by a similar name, or as the only one. */
function patchFor(
  { spec: { ports } }: Service,
  { port: wanted, field }: ServiceBackend,
  { kind }: Reviewed,
): Patch | undefined {
  const at = backendFields(kind, field)
  const names = mapDefined(ports, ({ name }) => name)
  const similar =
    typeof wanted === 'string' ? (names.find(name => isSwap(wanted, name)) ?? nearest(wanted, names)) : undefined
  if (at && similar) return respeltName(at.portName, String(wanted), similar, names)
  const meant = ports.find(({ targetPort }) => targetPort === wanted) ?? (ports.length === 1 ? ports[0] : undefined)
  if (!at || !meant) return undefined
  if (typeof wanted === 'number') return offer(replacing(at.portNumber, wanted, meant.port))
  return meant.name
    ? offer(replacing(at.portName, wanted, meant.name))
    : offer(removing(at.portName), adding(at.portNumber, meant.port))
}

export const backendPortMissing = defineRule({
  id: 'backend-port-missing',
  severity: 'warn',
  harms: 'balancer',
  impact: 'no-traffic',
  stopsBalancer: true,
  rechecksOn: ['Service'],
  summary: 'A backend names a port that its Service lacks, or a Service edit takes away a port in use.',
  why:
    'The route has no endpoints, and an ALB stops updating for its whole group. It only warns, because deploy tools ' +
    'update the Service and the Ingress one after the other.',
  source:
    'kubernetes/ingress-nginx internal/ingress/controller/controller.go; kubernetes-sigs/aws-load-balancer-controller ' +
    'pkg/k8s/service_utils.go; nginx/kubernetes-ingress internal/k8s/controller.go',
  examples: () => ({
    given: [service('shop/web')],
    bad: [ingress('shop/site', { className: 'nginx', port: 9090 })],
    good: [ingress('shop/site', { className: 'nginx', port: 80 })],
  }),
  wakesOn: { routes: [hasUnsoundLink] },
  *routes(set, cluster) {
    for (const { backend, service, port } of linksOf(set, cluster)) {
      if (!service || port) continue
      const effect = set.missingPortEffect?.(cluster) ?? 'the route has no endpoints'
      yield {
        subject: `${keyOf(backend.namespace ?? '', backend.name)}:${backend.port}`,
        field: backend.field,
        onDependency: { field: 'spec.ports' },
        message: `Service ${service.key} has no port ${quote(backend.port)}, so ${effect}.`,
        fix: fixFor(service, backend.port, set.object),
        patch: patchFor(service, backend, set.object),
        ...set.missingPort?.(service, backend.port),
      }
    }
  },
})
