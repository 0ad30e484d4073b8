import type { Fault } from '../../../../model/finding.js'
import { keyOf, type Resource } from '../../../../model/resource.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { quote } from '../../../../util/text.js'
import { referenceGrant, route, SPECIFICATION, WEB } from '../../examples.js'
import { isGranted } from '../../grants.js'
import { certificatesOf } from '../../key-pairs.js'
import { grantsByNamespaces, nameOf } from '../../lookups.js'
import type { AnyRoute, ListenerOwner, Reference } from '../../records.js'
import { hasFilters } from '../triggers.js'
import { needsGrants, targetsOf } from './targets.js'

/** Why the grant that was probably meant for this does not count, as a sentence and a space. */
function nearMiss(from: Resource, to: Reference, cluster: ClusterView): string {
  const between = (source: string, home: string): Resource | undefined =>
    cluster.lookup(grantsByNamespaces, `${source} ${home}`).find(grant => grant.to.some(({ kind }) => kind === to.kind))
  const beside = between(from.namespace, to.namespace)
  if (beside) return `${beside.key} has another group, kind or name. `
  const astray = between(from.namespace, from.namespace) ?? between(to.namespace, from.namespace)
  return astray ? `${astray.key} is in the wrong namespace. ` : ''
}

function* ungranted(from: Resource, to: Reference, otherwise: string, cluster: ClusterView): Iterable<Fault> {
  if (isGranted(from, to, cluster) !== false) return
  const source = `{group: ${from.apiGroup ?? ''}, kind: ${from.kind}, namespace: ${from.namespace}}`
  yield {
    subject: nameOf(to),
    field: to.field,
    message: `No ReferenceGrant in namespace ${to.namespace} lets this ${from.kind} use ${to.kind} ${quote(keyOf(to.namespace, to.name))}, so ${otherwise} (RefNotPermitted).`,
    fix: `${nearMiss(from, to, cluster)}Create one in ${to.namespace}, from ${source} to {group: ${quote(to.group)}, kind: ${to.kind}}.`,
    sharedCause: `grant from ${from.kind} ${from.namespace} to ${nameOf(to)}`,
  }
}

function* ofRoute(object: AnyRoute, cluster: ClusterView): Iterable<Fault> {
  if (!needsGrants(object, cluster)) return
  for (const { reference, otherwise } of targetsOf(object)) yield* ungranted(object, reference, otherwise, cluster)
}

function* ofListeners(owner: ListenerOwner, cluster: ClusterView): Iterable<Fault> {
  for (const { reference, otherwise } of certificatesOf(owner, cluster))
    yield* ungranted(owner, reference, otherwise, cluster)
  if (owner.kind !== 'Gateway') return
  for (const reference of owner.spec.tlsReferences)
    yield* ungranted(owner, reference, 'the TLS connections that need it fail', cluster)
}

export const referenceNotGranted = defineRule({
  id: 'gateway-reference-not-granted',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'A backend, mirror or certificate is in another namespace, and no ReferenceGrant there allows it.',
  why: "The backend answers 500, or the listener is not served. A grant counts only in the target's namespace, and only for the exact kind.",
  source: SPECIFICATION,
  examples: () => {
    const site = route('shop/site', { rules: [{ backendRefs: [{ ...WEB, namespace: 'catalog' }] }] })
    return {
      bad: [referenceGrant('shop/routes', { namespace: 'shop' }), site],
      good: [referenceGrant('catalog/routes', { namespace: 'shop' }), site],
    }
  },
  wakesOn: {
    gatewayRoute: [
      hasFilters,
      own => own.spec.rules.some(({ backends }) => backends.some(({ namespace }) => namespace !== own.namespace)),
    ],
  },
  gatewayRoute: ofRoute,
  portRoute: ofRoute,
  gateway: ofListeners,
  listenerSet: ofListeners,
})
