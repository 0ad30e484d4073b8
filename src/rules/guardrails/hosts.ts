import type { Reviewed } from '../../model/resource.js'
import type { Front, HostPattern, RouteSet } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { hostPattern } from '../../toolkit/routing/host-patterns.js'
import { concat, distinctBy, mapDefined, NONE } from '../../util/collections.js'

/** The names for which an object takes requests in its own right. */
export function routedHosts(set: RouteSet, cluster: ClusterView): HostPattern[] {
  const named = distinctBy(
    set.routes.filter(({ host, delegatedBy }) => host && !delegatedBy),
    ({ host, hostField }) => `${hostField} ${host}`,
  )
  return [...named.map(({ host, hostField }) => hostPattern(host, hostField)), ...(set.aliases?.(cluster) ?? [])]
}

/** The names that add-ons and controllers publish for it. */
export function publishedHosts(object: Reviewed, { catalogue }: ClusterView): HostPattern[] {
  return concat(catalogue.pluginsWith('publishedHosts'), plugin => plugin.publishedHosts?.(object) ?? NONE)
}

export function frontOf(object: Reviewed, cluster: ClusterView): Front | undefined {
  return mapDefined(cluster.catalogue.pluginsWith('frontOf'), plugin => plugin.frontOf?.(object, cluster))[0]
}
