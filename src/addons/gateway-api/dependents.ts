import { isDeepStrictEqual } from 'node:util'
import type { Reviewed } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { concat, distinct, NONE } from '../../util/collections.js'
import { gatewayOf, judgeParent, placesOnPort } from './attachment.js'
import { hostsCovering, intersection } from './hostnames.js'
import { allRoutesNaming, listenerSetsOf, nameOf, routesCovering, routesNaming } from './lookups.js'
import type { AnyRoute, GatewayListener, ListenerOwner } from './records.js'

/** What an edit of a Gateway or ListenerSet can break. Thousands of routes may hang on one, and most edits touch few. */

function spell({ name, port, protocol, hostname, namespaces, kinds, tls }: GatewayListener): string {
  return JSON.stringify([name, port, protocol, hostname, namespaces, kinds, tls?.mode])
}

/** Those that the other version lacks, or has in a form that routes can tell apart. */
export function changedListeners(owner: ListenerOwner, other: ListenerOwner | undefined): GatewayListener[] {
  const kept = new Set(other?.spec.listeners.map(spell))
  return owner.spec.listeners.filter(listener => !kept.has(spell(listener)))
}

export function mayUse({ spec: { hostnames } }: AnyRoute, listeners: readonly GatewayListener[]): boolean {
  return listeners.some(
    ({ hostname }) => hostnames.length === 0 || hostnames.some(host => intersection(host, hostname) !== undefined),
  )
}

/** What all of its routes rest on. */
function footingOf(owner: ListenerOwner): unknown {
  return owner.kind === 'Gateway' ? [owner.spec.className, owner.spec.allowedListeners] : owner.spec.parent
}

/** The routes of wider listeners, from which a ListenerSet's listeners may take a host. */
function routesAbove(owner: ListenerOwner, listeners: readonly GatewayListener[], cluster: ClusterView): AnyRoute[] {
  const gateway = gatewayOf(owner, cluster)
  if (!gateway) return []
  return concat(listeners, ({ port, hostname }) => {
    const wider = concat(hostsCovering(hostname).slice(1), above =>
      placesOnPort(gateway, port, { hostname: above }, cluster),
    )
    return concat(distinct(wider.map(place => place.owner)), other =>
      hostname.startsWith('*') ? routesNaming(other, cluster) : routesCovering(other, hostname, cluster),
    )
  })
}

export function dependentsOf(
  owner: ListenerOwner,
  cluster: ClusterView,
  replaced: ListenerOwner | undefined,
): readonly Reviewed[] {
  const isPartial = replaced !== undefined && isDeepStrictEqual(footingOf(owner), footingOf(replaced))
  const added = changedListeners(owner, isPartial ? replaced : undefined)
  const touched = isPartial ? [...added, ...changedListeners(replaced, owner)] : added
  if (isPartial && touched.length === 0) return NONE
  const sets = owner.kind === 'Gateway' ? listenerSetsOf(owner, cluster) : NONE
  const own = concat<ListenerOwner, AnyRoute>([owner, ...sets], found => allRoutesNaming(found, cluster))
  const others = owner.kind === 'Gateway' ? NONE : routesAbove(owner, added, cluster)
  return distinct<Reviewed>([
    ...sets,
    ...(isPartial ? own.filter(route => mayUse(route, touched)) : own),
    ...others.filter(route => mayUse(route, added)),
  ])
}

/** The routes on its listeners, and the ListenerSets that a Gateway takes. */
export function attachedTo(owner: ListenerOwner, cluster: ClusterView): Reviewed[] {
  const name = nameOf(owner)
  const isAttached = (route: AnyRoute): boolean =>
    route.spec.parents.some(
      parent => nameOf(parent) === name && judgeParent(route, parent, owner, cluster).state === 'attached',
    )
  const sets = owner.kind === 'Gateway' ? listenerSetsOf(owner, cluster) : NONE
  return [...allRoutesNaming(owner, cluster).filter(isAttached), ...sets.filter(set => gatewayOf(set, cluster))]
}
