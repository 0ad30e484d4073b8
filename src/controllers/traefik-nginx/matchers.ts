import type { BoundIngress } from '../../model/controller.js'
import type { PathMatcher } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { longestFirstReading, matcherAt, passthroughReading } from '../../toolkit/routing/matchers.js'
import { isOn } from './annotations.js'
import { dialectsServing } from './dialects.js'
import { regexHosts, regexOwner } from './routers.js'

export function matchers(bound: BoundIngress, cluster: ClusterView): PathMatcher[] {
  const dialects = dialectsServing([bound], cluster)
  const passesThrough = dialects.some(dialect => isOn(bound.ingress, 'ssl-passthrough', dialect))
  return bound.ingress.paths.map(entry => {
    const { host, path: value, pathType } = entry
    if (passesThrough && value === '/') return matcherAt(entry, passthroughReading('ssl-passthrough'))
    if (pathType === 'Exact') return matcherAt(entry, { type: 'exact', value })
    const patterned = dialects.filter(dialect => regexOwner(bound, host, dialect, cluster))
    if (patterned.length === 0) return matcherAt(entry, { type: 'segments', value })
    const ignoresCase = patterned.some(({ isEarly }) => !isEarly)
    const neighbours = (): BoundIngress[] => cluster.distinct(regexHosts, host).flatMap(variant => variant.all())
    const isUnsure = patterned.length < dialects.length
    return matcherAt(entry, { ...longestFirstReading(entry, neighbours, cluster), ignoresCase, isUnsure })
  })
}
