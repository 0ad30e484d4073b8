import type { BoundIngress } from '../../../model/controller.js'
import type { Fault } from '../../../model/finding.js'
import type { Reviewed } from '../../../model/resource.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { listOf, quote } from '../../../util/text.js'
import { barredReferences, referencesOf } from '../annotations/cross-provider.js'
import { onBackends, onDependency, onIngress, traefikUsersOf } from '../annotations/service-users.js'
import { PROVIDER_SOURCE, traefikIngress, traefikWith } from '../examples.js'
import { setupsServing } from '../installation/setup.js'
import { PROVIDER } from '../names.js'
import { hasUnusualService, MIDDLEWARES, OWN_KEY } from './triggers.js'

const OPTION = `--${PROVIDER}.crossprovidernamespaces`

/** What every installation of this Ingress refuses. Each message is a clause, without the effect. */
function barred(object: Reviewed, bound: BoundIngress, cluster: ClusterView): Fault[] {
  const references = referencesOf(object)
  const setups = references.length > 0 ? setupsServing([bound], cluster) : []
  if (setups.some(setup => barredReferences(object, setup).length === 0)) return []
  const owners = setups.flatMap(({ installation }) => installation?.workload.key ?? [])
  return references.map(({ name, text, field }) => ({
    subject: `${name}=${text}`,
    field,
    message: `${name} ${quote(text)} refers to another provider, which ${listOf(owners, 'and', 3)} does not allow from namespace ${object.namespace}`,
    fix: `Add ${object.namespace} to ${OPTION} first, or do without the annotation.`,
  }))
}

const withLogin = traefikIngress('shop/site', { 'router.middlewares': 'shop-login@kubernetescrd' })

export const crossProviderReference = defineRule({
  id: 'traefik-cross-provider-reference',
  severity: 'warn',
  harms: 'self',
  summary: 'A middleware, TLS option or servers transport is named from a namespace outside crossProviderNamespaces.',
  why: 'Traefik skips the whole Ingress, or every path to the Service, with only a log line. The address is still written.',
  source: PROVIDER_SOURCE,
  examples: () => ({
    bad: [traefikWith(`${OPTION}=platform`), withLogin],
    good: [traefikWith(`${OPTION}=platform,shop`), withLogin],
  }),
  wakesOn: { ingress: [MIDDLEWARES, /\/router\.tls\.options$/i, hasUnusualService], service: [OWN_KEY] },
  *ingress(bound, cluster) {
    yield* onIngress(barred(bound.ingress, bound, cluster), bound)
    yield* onBackends(service => barred(service, bound, cluster), bound, cluster)
  },
  service(service, cluster) {
    const users = referencesOf(service).length > 0 ? traefikUsersOf(service, cluster) : undefined
    const faults = users?.map(user => barred(service, user, cluster)).find(({ length }) => length > 0)
    return onDependency(faults ?? [], service, cluster)
  },
})
