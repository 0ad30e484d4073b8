import type { ClusterView } from '../../../model/view.js'
import { parentsOf } from '../attachment.js'
import type { GatewayRoute, TextMatch } from '../records.js'

/** What wakes several rules for a route. */

export function hasFilters({ spec }: GatewayRoute): boolean {
  return spec.rules.some(({ filters, backends }) => filters.length > 0 || backends.some(one => one.filters.length > 0))
}

export function hasPattern({ spec }: GatewayRoute): boolean {
  const isPattern = ({ type }: TextMatch): boolean => type === 'RegularExpression'
  return spec.rules.some(({ matches }) =>
    matches.some(({ path, headers, query }) => isPattern(path) || headers.some(isPattern) || query.some(isPattern)),
  )
}

export function hasLooseParent(route: GatewayRoute, cluster: ClusterView): boolean {
  return route.spec.parents.length === 0 || parentsOf(route, cluster).some(({ state }) => state !== 'attached')
}
