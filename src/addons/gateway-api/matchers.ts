import type { PathMatcher, Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { globReading, matcherAt, passthroughReading, type Reading } from '../../toolkit/routing/matchers.js'
import { concat, distinct, NONE } from '../../util/collections.js'
import { attachmentsOf } from './attachment.js'
import { implementationOf, UNKNOWN_IMPLEMENTATION, type Implementation } from './implementations.js'
import type { GatewayRoute, RouteMatch } from './records.js'
import { matchPoints } from './traefik-priority.js'

/** By the specification the path outranks every other condition, so these count only where an implementation departs from it. */
function readingOf(
  match: RouteMatch,
  { ranksByRule, regexRank, isRegexUnanchored, expandsText }: Implementation,
): Reading {
  const { type, value } = match.path
  const outweighs = (prefix: string): boolean =>
    matchPoints(match) >=
    matchPoints({
      ...match,
      path: { ...match.path, type: 'PathPrefix', value: prefix },
      method: undefined,
      headers: NONE,
      query: NONE,
    })
  const rank = ranksByRule && !match.grpc ? { precedes: outweighs, rankedBy: 'its method, header or query match' } : {}
  if (type === 'Exact') return expandsText ? globReading(value) : { type: 'exact', value }
  if (type !== 'RegularExpression') return { type: 'segments', value, ...rank }
  return {
    type: isRegexUnanchored ? 'regex-search' : 'regex',
    value,
    ...(regexRank === 'last' ? { precedes: () => false } : rank),
  }
}

/** Each route, as each implementation that serves it reads it. */
export function matchersOfRoutes(route: GatewayRoute, routes: readonly Route[], cluster: ClusterView): PathMatcher[] {
  const serving = distinct(attachmentsOf(route, cluster).map(({ gateway }) => implementationOf(gateway, cluster)))
  const matches = new Map(concat(route.spec.rules, rule => rule.matches.map(match => [match.field, match] as const)))
  return concat(routes, ({ field, host, path }) => {
    const [match, place] = [matches.get(field), { field, host, path: path?.value ?? '' }]
    if (!match || !path) return [matcherAt(place, passthroughReading('routing by TLS name'))]
    return (serving.length > 0 ? serving : [UNKNOWN_IMPLEMENTATION]).map(implementation =>
      matcherAt(place, readingOf(match, implementation)),
    )
  })
}
