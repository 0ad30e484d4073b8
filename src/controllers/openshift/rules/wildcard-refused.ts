import type { Fault } from '../../../model/finding.js'
import type { Reviewed } from '../../../model/resource.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { listOf, quote } from '../../../util/text.js'
import { entriesOf, hostOf, originOf } from '../entries.js'
import { ingressController, route } from '../examples.js'
import { routersFor } from '../installation.js'

function* faultsOf(object: Reviewed, host: string, field: string, cluster: ClusterView): Iterable<Fault> {
  const routers = host.startsWith('*.') ? routersFor(object, cluster) : []
  if (routers.length === 0 || routers.some(({ allowsWildcards }) => allowsWildcards !== false)) return
  yield {
    subject: host,
    field,
    message: `The wildcard ${quote(host)} is not admitted: wildcards are off in ${listOf(
      routers.map(({ title }) => title),
      'and',
      2,
    )}.`,
    fix: 'Name each host, or ask for routeAdmission.wildcardPolicy WildcardsAllowed on the IngressController.',
  }
}

const WILDCARD = { wildcardPolicy: 'Subdomain' }

export const wildcardRefused = defineRule({
  id: 'openshift-wildcard-refused',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'A Route or an Ingress has a wildcard host, and no router that takes it allows wildcards.',
  why: 'They are off by default. The router then refuses the whole Route, also for the host that it names.',
  source: 'openshift/router pkg/cmd/infra/router/router.go',
  examples: () => ({
    bad: [ingressController(), route('shop/site', WILDCARD)],
    good: [
      ingressController('default', { routeAdmission: { wildcardPolicy: 'WildcardsAllowed' } }),
      route('shop/site', WILDCARD),
    ],
  }),
  *openShiftRoute(object, cluster) {
    if (!originOf(object, cluster)) yield* faultsOf(object, hostOf(object), 'spec.wildcardPolicy', cluster)
  },
  *ingress(bound, cluster) {
    for (const [host, [first]] of entriesOf(bound))
      if (first) yield* faultsOf(bound.ingress, host, first.field, cluster)
  },
})
