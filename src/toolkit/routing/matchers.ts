import type { IngressPath } from '../../model/records.js'
import type { PathMatcher, Route, RouteSet } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { concat, NONE } from '../../util/collections.js'
import type { TablePath } from './path-table.js'

type Reading = Omit<PathMatcher, 'field' | 'host' | 'text'>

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
  return { type: /[*?]/.test(value) ? 'glob' : 'exact', value }
}

/** A regex on a proxy that tries the longest text first. One without any syntax is the prefix that it looks like. */
export function longestFirstReading(value: string, isUnsure: boolean): Reading {
  const type = /[\\^$|?*+.()[{]/.test(value) ? 'regex-start' : 'segments'
  return { type, value, ignoresCase: true, rank: value.length, isUnsure }
}

/** TLS that is passed through takes a whole host, whatever paths others have on it. */
export function passthroughReading(rankedBy: string): Reading {
  return { type: 'segments', value: '/', rank: Infinity, rankedBy }
}

function byType({ field, host, path }: Route, { object }: RouteSet): readonly PathMatcher[] {
  const place = { field, host, path: path?.value ?? '' }
  if (!path) return object.kind === 'TLSRoute' ? [matcherAt(place, passthroughReading('routing by TLS name'))] : NONE
  const { type, value } = path
  if (type !== 'by-controller') return [matcherAt(place, { type, value })]
  if (/^[^\\^$|?*+()[{]*$/.test(value.replace(/\/\.?\*$/, '/')))
    return [matcherAt(place, { type: 'characters', value: value.replace(/\.?\*$/, '') })]
  return [matcherAt(place, { type: /[\\^$|+()[{]|\.\*/.test(value) ? 'regex-start' : 'glob', value, isUnsure: true })]
}

export function matchersOf(set: RouteSet, cluster: ClusterView): readonly PathMatcher[] {
  return set.matchers?.(cluster) ?? concat(set.routes, route => byType(route, set))
}
