import type { Fault } from '../../../../model/finding.js'
import { keyOf } from '../../../../model/resource.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { quote } from '../../../../util/text.js'
import { findOwner, gatewayOf, parentsOf } from '../../attachment.js'
import { gateway, HTTP, listenerSet, SPECIFICATION } from '../../examples.js'
import { LISTENER_OWNERS } from '../../kinds.js'
import { nameOf } from '../../lookups.js'
import { gatewayNames } from '../../names.js'
import { GROUP, type AnyRoute, type ListenerSet } from '../../records.js'
import { hasLooseParent } from '../triggers.js'
import { refusalOf } from './words.js'

function faultOf(set: ListenerSet, cluster: ClusterView): Fault | undefined {
  const { parent } = set.spec
  if (parent.group !== GROUP || parent.kind !== 'Gateway' || gatewayOf(set, cluster)) return undefined
  const found = findOwner(parent, cluster)
  const common = {
    subject: `${nameOf(set)} ${nameOf(parent)}`,
    field: parent.field,
    sharedCause: `${nameOf(set)} is idle`,
  }
  const effect = `so no listener of ${nameOf(set)} is served`
  if (found?.kind === 'Gateway') {
    const { admits, step } = refusalOf(found.spec.allowedListeners, 'allowedListeners', set.namespace, cluster)
    return {
      ...common,
      onDependency: { field: 'spec.allowedListeners' },
      message: `For ListenerSets, ${nameOf(found)} admits ${admits}, ${effect} (NotAllowed).`,
      fix: `${step}.`,
    }
  }
  if (!cluster.knows(gatewayNames.id)) return undefined
  return {
    ...common,
    message: `Gateway ${quote(keyOf(parent.namespace, parent.name))} does not exist, ${effect}.`,
    fix: "Create it, or correct the ListenerSet's parentRef, whose namespace defaults to its own.",
  }
}

function* ofParents(object: AnyRoute, cluster: ClusterView): Iterable<Fault> {
  for (const { parent, state, owner } of parentsOf(object, cluster)) {
    const fault = state === 'orphaned' && owner && owner.kind !== 'Gateway' && faultOf(owner, cluster)
    if (fault) yield { ...fault, field: parent.field }
  }
}

export const listenerSetNotAttached = defineRule({
  id: 'gateway-listener-set-not-attached',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  rechecksOn: LISTENER_OWNERS,
  summary: 'The Gateway of a ListenerSet does not exist, or does not admit its namespace.',
  why: 'Its listeners and their routes get no traffic. A Gateway admits no ListenerSet until allowedListeners is set.',
  source: SPECIFICATION,
  examples: () => {
    const set = listenerSet('shop/site', { listeners: [{ ...HTTP, hostname: 'shop.example.com' }] })
    return {
      bad: [gateway(), set],
      good: [gateway('infra/public', { allowedListeners: { namespaces: { from: 'All' } } }), set],
    }
  },
  wakesOn: { gatewayRoute: [hasLooseParent] },
  *listenerSet(set, cluster) {
    const fault = faultOf(set, cluster)
    if (fault) yield fault
  },
  gatewayRoute: ofParents,
  portRoute: ofParents,
})
