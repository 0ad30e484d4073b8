import type { BoundIngress } from '../../model/controller.js'
import type { PathMatcher } from '../../model/route.js'
import { firstBy, matcherAt, matcherOfRow } from '../../toolkit/routing/matchers.js'
import { headerMatchOf, pathsOf } from './paths.js'

/** Header matches are tried first, and regexes last. */
export function matchers(bound: BoundIngress): PathMatcher[] {
  const rank = headerMatchOf(bound) ? firstBy('its header match') : { precedes: () => false }
  return pathsOf(bound).map(row => ({
    ...(row.kind === 'regex'
      ? matcherAt(row.source, { type: 'regex-start', value: row.source.path })
      : matcherOfRow(row)),
    ...rank,
  }))
}
