import { isDeepStrictEqual } from 'node:util'
import type { Fault } from '../../../../model/finding.js'
import type { Index } from '../../../../model/indexes.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { describeBackend } from '../../../../toolkit/routing/bound.js'
import { Budget } from '../../../../util/budget.js'
import { concat, mapDefined, NONE } from '../../../../util/collections.js'
import { clip, counted, printable } from '../../../../util/text.js'
import { hostsOf, matchKey } from '../../claims.js'
import { groupMember, source } from '../../examples.js'
import { listenerRulesOf, type ListenerRule } from '../../listener-rules.js'
import { activeMember, sameMember } from '../../member.js'
import { isRedirect, routingListeners, triedBefore } from '../../redirects.js'
import {
  builtOn,
  coveringIndexes,
  covers,
  groupHasWildcardHost,
  narrowKeys,
  narrowRules,
  wideKeys,
  wideRules,
} from './covering.js'

// A catch-all may hide a whole group; a few of its victims make the point.
const MOST_VICTIMS = 3
// Of the Ingress's own rules under one key, the first few stand for the rest.
const MOST_CANDIDATES = 20
// The pairs that one review compares. A group that AWS would take needs a fraction of them.
const MOST_PAIRS = 200_000

/** Equal routes are duplicate-route's to judge. */
function isDuplicate(a: ListenerRule, b: ListenerRule): boolean {
  return matchKey(a) === matchKey(b) && hostsOf(a).some(host => hostsOf(b).includes(host))
}

/** Between members even one Service is served differently: authentication and target groups are the member's. */
function actsAlike(a: ListenerRule, b: ListenerRule): boolean {
  if (a.action && a.action.type !== 'forward' && isDeepStrictEqual(a.action, b.action)) return true
  return sameMember(a.member, b.member) && describeBackend(a.backend) === describeBackend(b.backend)
}

function hides(wide: ListenerRule, narrow: ListenerRule, cluster: ClusterView, reviewed: ListenerRule): boolean {
  if (!triedBefore(wide, narrow) || !covers(wide, narrow) || actsAlike(wide, narrow) || isDuplicate(wide, narrow))
    return false
  const redirected = routingListeners(reviewed.member, cluster).length < reviewed.member.listeners.length
  const needed = builtOn(narrow, routingListeners(narrow.member, cluster)).filter(
    ({ protocol }) => !redirected || protocol === 'HTTPS',
  )
  const taken = new Set(builtOn(wide, wide.member.listeners).map(({ port }) => port))
  return needed.length > 0 && needed.every(({ port }) => taken.has(port))
}

function routeOf({ path: { host, path } }: ListenerRule): string {
  const shown = printable(clip(path || '/*', 100))
  return host ? host + shown : `${shown} (no host)`
}

function subjectOf(wide: ListenerRule, narrow: ListenerRule): string {
  return `${routeOf(narrow)} behind ${routeOf(wide)}`
}

function describeWide(rule: ListenerRule): string {
  return `${isRedirect(rule) ? 'the redirect on ' : ''}${routeOf(rule)}`
}

function hidden(wide: ListenerRule, narrow: ListenerRule): Fault {
  const other = sameMember(wide.member, narrow.member) ? undefined : wide.member.bound.ingress
  const holder = other
    ? `Ingress ${other.key} sorts earlier in ${wide.member.balancer.label}, and`
    : 'earlier in this Ingress,'
  return {
    subject: subjectOf(wide, narrow),
    field: narrow.path.field,
    other,
    otherField: other && wide.path.field,
    message: `${routeOf(narrow)} never matches: ${holder} ${describeWide(wide)} takes all its requests.`,
    fix: other
      ? `Set a group.order below ${wide.member.explicitOrder ?? 0} here, or a higher one on ${other.key}.`
      : `Put it ahead of ${wide.path.field}. Only Exact and Prefix paths of one rule entry are sorted.`,
  }
}

function hiding(wide: ListenerRule, narrow: ListenerRule): Fault {
  const other = narrow.member.bound.ingress
  const [order, theirs] = [wide.member.explicitOrder ?? 0, narrow.member.explicitOrder ?? 0]
  return {
    subject: subjectOf(wide, narrow),
    field: wide.path.field,
    other,
    otherField: narrow.path.field,
    message: `By ${order === theirs ? 'name' : 'group.order'} this Ingress sorts earlier in ${wide.member.balancer.label}, so ${describeWide(wide)} takes all requests for ${routeOf(narrow)} from Ingress ${other.key}.`,
    fix: `Set a group.order above ${theirs} here, or narrow the host or path.`,
  }
}

/** So that every replica names the same rules, whatever the order of its index. */
function inListenerOrder(a: ListenerRule, b: ListenerRule): number {
  return Number(triedBefore(b, a)) - Number(triedBefore(a, b))
}

/** Reads each key once. */
function readerOf(index: Index<ListenerRule>, cluster: ClusterView): (key: string) => readonly ListenerRule[] {
  const known = new Map<string, ListenerRule[]>()
  return key => {
    const rules = known.get(key) ?? cluster.lookup(index, key).sort(inListenerOrder)
    if (rules.length > 0) known.set(key, rules)
    return rules
  }
}

function notCompared([first]: readonly ListenerRule[], count: number): Fault[] {
  if (!first) return []
  const message = `The load balancer has too many similar rules to compare ${counted(count, 'rule')} with all others, such as ${routeOf(first)}. A hidden rule may have been missed.`
  return [{ subject: 'not compared', field: first.path.field, message, fix: 'Spread the rules over several groups.' }]
}

export const shadowedRule = defineRule({
  id: 'alb-shadowed-rule',
  severity: 'warn',
  harms: 'others',
  impact: 'no-traffic',
  isConflict: true,
  summary: 'An earlier rule or redirect of the ALB takes every request of a later one.',
  why: 'The first match wins. Members sort by group.order and name, and a longer path or a more exact host further down gains nothing.',
  source: source('model_build_listener_rules', 'rule_optimizer', 'group_loader'),
  examples: () => ({
    given: [groupMember('shop/frontend', {}, { host: 'shop.example.com' })],
    bad: [groupMember('shop/orders', {}, { host: 'shop.example.com', path: '/api' })],
    good: [groupMember('shop/orders', { 'group.order': '-1' }, { host: 'shop.example.com', path: '/api' })],
  }),
  indexes: coveringIndexes,
  *ingress(bound, cluster) {
    const member = activeMember(bound)
    if (!member || (!member.balancer.shared && listenerRulesOf(member).length < 2)) return
    const withWildcards = groupHasWildcardHost(member, cluster)
    const earlier = new Map<string, ListenerRule[]>()
    const [wideUnder, narrowUnder] = [readerOf(wideRules, cluster), readerOf(narrowRules, cluster)]
    const [rules, budget, cut] = [listenerRulesOf(member), new Budget(MOST_PAIRS), new Set<ListenerRule>()]
    for (const [done, rule] of rules.entries()) {
      budget.startOneOf(rules.length - done)
      const firstFew = (
        most: number,
        lists: (readonly ListenerRule[])[],
        fits: (other: ListenerRule) => boolean,
      ): ListenerRule[] => {
        const found: ListenerRule[] = []
        for (const list of lists) {
          for (const other of list) {
            if (!budget.spend(1)) cut.add(rule)
            else if (fits(other)) found.push(other)
            if (found.length === most || cut.has(rule)) return found
          }
        }
        return found
      }
      const above = concat(narrowKeys(rule, withWildcards), key => [wideUnder(key), earlier.get(key) ?? NONE])
      const candidates = above.filter(({ length }) => length > 0)
      const [wide] = mapDefined(
        candidates,
        list => firstFew(1, [list], other => hides(other, rule, cluster, rule))[0],
      ).sort(inListenerOrder)
      if (wide) {
        yield hidden(wide, rule)
        continue
      }
      const keys = wideKeys(rule)
      const victims = firstFew(MOST_VICTIMS, keys.map(narrowUnder), other => hides(rule, other, cluster, rule))
      for (const narrow of victims) yield hiding(rule, narrow)
      for (const key of keys) earlier.set(key, [...(earlier.get(key) ?? []), rule].slice(0, MOST_CANDIDATES))
    }
    yield* notCompared([...cut], cut.size)
  },
})
