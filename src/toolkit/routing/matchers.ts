import type { BoundIngress } from '../../model/controller.js'
import type { IngressPath } from '../../model/records.js'
import type { PathMatcher, Route, RouteSet } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { concat, NONE } from '../../util/collections.js'
import { re2Pattern } from '../regex/re2.js'
import type { TablePath } from './path-table.js'

export type Reading = Omit<PathMatcher, 'field' | 'host' | 'text'>

export function matcherAt(
  { field, host, path }: Pick<IngressPath, 'field' | 'host' | 'path'>,
  reading: Reading,
): PathMatcher {
  return { field, host, text: path || '/', ...reading }
}

export function matcherOfRow({ source, kind, value, ignoresCase }: TablePath): PathMatcher {
  return matcherAt(source, { type: kind, value, ignoresCase })
}

/** For a proxy that takes `/*` and `/api/*` as the prefixes that they are meant as, and other wildcards as patterns. */
export function globReading(value: string): Reading {
  if (/^[^*?]*\/\*$/.test(value)) return { type: 'characters', value: value.slice(0, -1) }
  if (!/[*?]/.test(value)) return { type: 'exact', value }
  return { type: 'glob', value, precedes: () => !/^[^*?]*\*$/.test(value) }
}

/**
 * A regex on a proxy that tries the longest text first. One without any syntax is the prefix that it looks like.
 * `neighbours` gives the Ingresses that have patterns on its host.
 */
export function longestFirstReading(
  { host, path: value }: Pick<IngressPath, 'host' | 'path'>,
  neighbours: () => readonly BoundIngress[],
  cluster: ClusterView,
): Reading {
  const guards = (other: IngressPath, prefix: string): boolean =>
    other.host === host &&
    other.path.length > value.length &&
    other.path.startsWith(prefix) &&
    re2Pattern(`^${other.path}`)?.finds(`${prefix}/x`) === true
  const precedes = (prefix: string): boolean | undefined => {
    if (value.length < prefix.length) return false
    if (neighbours().some(({ ingress }) => ingress.paths.some(other => guards(other, prefix)))) return false
    return cluster.knows('Ingress') || undefined
  }
  return { type: /[\\^$|?*+.()[{]/.test(value) ? 'regex-start' : 'segments', value, ignoresCase: true, precedes }
}

/** For a setting that puts a route before all that lack it. */
export function firstBy(rankedBy: string): Pick<Reading, 'precedes' | 'rankedBy'> {
  return { precedes: () => true, rankedBy }
}

/** TLS that is passed through takes a whole host, whatever paths others have on it. */
export function passthroughReading(rankedBy: string): Reading {
  return { type: 'segments', value: '/', ...firstBy(rankedBy) }
}

export function byType({ field, host, path }: Route): readonly PathMatcher[] {
  if (!path) return NONE
  const { type, value } = path
  const place = { field, host, path: value }
  if (type !== 'by-controller') return [matcherAt(place, { type, value })]
  if (/^[^\\^$|?*+()[{]*$/.test(value.replace(/\/\.?\*$/, '/')))
    return [matcherAt(place, { type: 'characters', value: value.replace(/\.?\*$/, '') })]
  return [matcherAt(place, { type: /[\\^$|+()[{]|\.\*/.test(value) ? 'regex-start' : 'glob', value, isUnsure: true })]
}

export function matchersOf(set: RouteSet, cluster: ClusterView): readonly PathMatcher[] {
  return set.matchers?.(cluster) ?? concat(set.routes, byType)
}
