import type { BoundIngress } from '../../model/controller.js'
import type { PathMatcher } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { globReading, matcherAt, type Reading } from '../../toolkit/routing/matchers.js'
import { underPrefix } from '../../toolkit/routing/requests.js'
import { concat } from '../../util/collections.js'
import { fieldOf } from './annotations/prefix.js'
import { listenerRulesOf, ownPatterns, type ListenerRule } from './listener-rules.js'
import { memberOf } from './member.js'
import { triedBefore } from './redirects.js'
import { narrowRules, wideKeys } from './rules/group/covering.js'

/** A longer path gains nothing on an ALB, so only the order of the members tells whether a shorter one takes it. */
function hidesOthersUnder(rule: ListenerRule, prefix: string, cluster: ClusterView): boolean {
  const { namespace } = rule.member.bound.ingress
  return concat(wideKeys({ ...rule, narrowing: [], pathRegexes: [] }), key => cluster.lookup(narrowRules, key)).some(
    other =>
      other.member.bound.ingress.namespace !== namespace &&
      underPrefix(other.path.path.replace(/\*$/, ''), prefix) &&
      triedBefore(rule, other),
  )
}

function matchersOfRule(rule: ListenerRule, cluster: ClusterView): PathMatcher[] {
  const { path: entry, patterns, pathRegexes, hasRegexPath } = rule
  const ranked = (reading: Reading): Reading => ({
    ...reading,
    precedes: prefix => Boolean(reading.precedes?.(prefix)) || hidesOthersUnder(rule, prefix, cluster),
    rankedBy: 'its place in group.order',
  })
  const search = (value: string): Reading => ({ type: 'regex-search', value })
  const written =
    entry.pathType === 'Prefix' || entry.path === ''
      ? ({ type: 'segments', value: entry.path } as const)
      : globReading(entry.path)
  const added = [
    ...patterns
      .slice(hasRegexPath ? 0 : ownPatterns(entry).length)
      .map(value => [value, ranked(globReading(value))] as const),
    ...pathRegexes.slice(Number(hasRegexPath)).map(value => [value, search(value)] as const),
  ]
  const field = fieldOf(`conditions.${entry.backend.name}`)
  const ofConditions = added.map(([path, reading]) => matcherAt({ field, host: entry.host, path }, reading))
  if (entry.path === '' && added.length > 0) return ofConditions
  return [matcherAt(entry, hasRegexPath ? search(entry.path.slice(1)) : ranked(written)), ...ofConditions]
}

export function matchers(bound: BoundIngress, cluster: ClusterView): PathMatcher[] {
  return concat(listenerRulesOf(memberOf(bound)), rule => matchersOfRule(rule, cluster))
}
