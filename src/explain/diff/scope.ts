import { isService, isWorkload } from '../../model/records.js'
import { identityOf, type Resource } from '../../model/resource.js'
import { entrancesBehind } from '../../toolkit/hops/entrances.js'
import { installationsIn } from '../../toolkit/installation/installations.js'
import { backendKeysOf } from '../../toolkit/neighbours.js'
import { concat, mapDefined } from '../../util/collections.js'
import { perRecord } from '../../util/memo.js'
import type { Balancer, Site } from './handling.js'
import type { Pair, Side } from './side.js'

/** What a change can reach. Requests for the other hosts are not tried, so cost follows the change. */
export interface Scope {
  isChanged(site: Site): boolean
  /** For the sites of one host. */
  reaches(balancer: Balancer, sites: readonly Site[]): boolean
}

/** Its effect is confined to the routes that it holds or serves. */
function isLocal(resource: Resource, { snapshot, cluster }: Side): boolean {
  if (isService(resource)) return entrancesBehind(resource, cluster).length === 0
  if (isWorkload(resource)) return installationsIn(resource).length === 0
  return ['Pod', 'Event'].includes(resource.kind) || 'routesOf' in snapshot.store.catalogue.kindOf(resource)
}

export function scopeOf(
  changed: readonly Pair<Resource | undefined>[],
  sides: Pair<Side>,
  all: readonly Site[],
): Scope {
  const versions = concat(changed, pair =>
    mapDefined(['before', 'after'] as const, name => pair[name] && { resource: pair[name], side: sides[name] }),
  )
  const resources = versions.map(({ resource }) => resource)
  const identities = new Set(resources.map(identityOf))
  const placed = new Set(all.map(({ set }) => identityOf(set.object)))
  // A route without a place of its own may be part of another's, as a VirtualServerRoute is.
  const isEverywhere = versions.some(
    ({ resource, side }) =>
      !isLocal(resource, side) || (resource.apiGroup !== undefined && !placed.has(identityOf(resource))),
  )
  const services = new Set(resources.filter(isService).map(({ key }) => key))
  const namespaces = new Set(resources.filter(isWorkload).map(({ namespace }) => namespace))
  const isChanged = ({ set }: Site): boolean =>
    identities.has(identityOf(set.object)) ||
    backendKeysOf(set).some(key => services.has(key) || namespaces.has(key.slice(0, key.indexOf('/'))))
  const changedSites = perRecord(({ sites }: Balancer) => sites.filter(isChanged))
  return {
    isChanged,
    reaches: (balancer, sites) =>
      isEverywhere || (balancer.isConfiguredByMembers ? changedSites(balancer).length > 0 : sites.some(isChanged)),
  }
}
