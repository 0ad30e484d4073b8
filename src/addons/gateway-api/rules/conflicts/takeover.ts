import type { RuleExtension } from '../../../../model/rule.js'
import { counting } from '../../matching.js'
import type { NamedMatch, RouteMatch } from '../../records.js'
import { describeMatch, liveMatchesOf, matchesByKey, type KeyedMatch } from './matches.js'
import { filedOnPath, frontsOf, rankOf, rivalsAmong } from './rivals.js'

/** Two patterns for one name count as different unless they are equal. */
function agree(a: readonly NamedMatch[], b: readonly NamedMatch[]): boolean {
  return counting(a).every(({ name, value }) => (b.find(other => other.name === name)?.value ?? value) === value)
}

/** For two matches on one path: whether a request can meet both. */
function overlap(a: RouteMatch, b: RouteMatch): boolean {
  return (
    (a.path.type !== b.path.type || a.path.type !== 'Exact' || a.path.value === b.path.value) &&
    (!a.method || !b.method || a.method === b.method) &&
    agree(a.headers, b.headers) &&
    agree(a.query, b.query)
  )
}

function isNarrow({ match, conditions }: KeyedMatch): boolean {
  return conditions !== '' || match.path.type === 'Exact'
}

export const routeTakeover: RuleExtension = {
  id: 'route-takeover',
  wakesOn: { gatewayRoute: [route => liveMatchesOf(route).some(isNarrow)] },
  *gatewayRoute(route, cluster) {
    for (const { match, pathKey, key } of liveMatchesOf(route).filter(isNarrow)) {
      const rank = rankOf(match)
      for (const front of frontsOf(route, cluster)) {
        const outranked = filedOnPath(route.kind, front.scopes, pathKey, theirs => theirs < rank, cluster)
        // One that has this very match too is a duplicate.
        const others = outranked.filter(other => other.namespace !== route.namespace && !matchesByKey(other).has(key))
        for (const { other } of rivalsAmong(others, route, front, cluster)) {
          const theirs = liveMatchesOf(other).find(
            found => found.pathKey === pathKey && rankOf(found.match) < rank && overlap(match, found.match),
          )
          if (!theirs) continue
          yield {
            subject: `${route.kind} ${front.host} ${key}`,
            field: match.field,
            other,
            otherField: theirs.match.field,
            winner: 'mine',
            blame: 'mine',
            message: `${describeMatch(route, front.host, match)} outranks ${other.kind} ${other.key}, which has this path in another namespace. That route loses these requests, and no status says so.`,
            fix: `Use another host or path, or agree on it with the owners of ${other.key}.`,
          }
        }
      }
    }
  },
}
