import type { Service } from '../../model/records.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { ingress, service } from '../../toolkit/examples.js'
import { legsOf, type Leg } from '../../toolkit/hops/request-path.js'
import { listOf, quote } from '../../util/text.js'
import { reachesExternalName } from '../triggers.js'
import type { Break } from './hop.js'

const CLUSTER_NAME = /^([a-z0-9-]+)\.([a-z0-9-]+)\.svc(?:\.cluster\.local\.?)?$/

/** Controllers differ in which of these numbers they dial, so one that the target has is enough. */
function reaches({ backend, port }: Leg, { spec }: Service): boolean {
  if (spec.type === 'ExternalName' || spec.clusterIP === 'None') return true
  return spec.ports.some(entry => [backend.port, port.port, port.targetPort].includes(entry.port))
}

function problemOf(leg: Leg, cluster: ClusterView): Pick<Break, 'message' | 'fix'> | undefined {
  const { key, spec } = leg.service
  const [, name, namespace] = CLUSTER_NAME.exec(spec.externalName ?? '') ?? []
  if (spec.type !== 'ExternalName' || !name || !namespace) return undefined
  const target = cluster.service(namespace, name)
  const start = `Service ${key} is an alias of ${quote(spec.externalName ?? '')}`
  if (!target && !cluster.knows('Service')) return undefined
  if (!target || target.key === key) {
    return {
      message: `${start}, ${target ? 'which is itself' : 'and no such Service exists'}. The name does not resolve, so the route answers 502 or 503.`,
      fix: 'Set externalName to NAME.NAMESPACE.svc.cluster.local of the Service that has the pods.',
    }
  }
  if (reaches(leg, target)) return undefined
  return {
    message: `${start}, which has no port ${leg.port.port}. An alias maps no ports, so the route answers 502 or 504.`,
    fix: `Use port ${listOf(
      target.spec.ports.map(({ port }) => port),
      'or',
      4,
    )} in the backend and in the alias.`,
  }
}

export const aliasBroken = defineRule({
  id: 'external-name-leads-nowhere',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  onlyIfFieldIsClean: true,
  summary: 'A backend is an ExternalName for a Service of this cluster that does not exist, or lacks the port.',
  why: 'This is the usual way to reach another namespace. It is only a DNS name, and nothing checks where it leads.',
  source: 'kubernetes/ingress-nginx internal/ingress/controller/endpointslices.go',
  examples: () => ({
    given: [
      service('books/ledger'),
      service('shop/web', {
        type: 'ExternalName',
        ports: [],
        spec: { externalName: 'ledger.books.svc.cluster.local', selector: undefined },
      }),
    ],
    bad: [ingress('shop/site', { className: 'nginx', port: 8080 })],
    good: [ingress('shop/site', { className: 'nginx', port: 80 })],
  }),
  wakesOn: { routes: [reachesExternalName] },
  *routes(set, cluster) {
    for (const leg of legsOf(set, cluster)) {
      const problem = problemOf(leg, cluster)
      const cause = `Service ${leg.service.key} port ${leg.port.port}`
      if (problem) yield { subject: cause, sharedCause: cause, field: leg.backend.field, ...problem }
    }
  },
})
