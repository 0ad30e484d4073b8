import type { Fault } from '../../model/finding.js'
import type { PathMatcher, RouteSet } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { isChallengePath } from '../../toolkit/routing/bound.js'
import { describeRoute } from '../../toolkit/routing/hosts.js'
import { normalHost } from '../../toolkit/routing/host-patterns.js'
import { matchersOf } from '../../toolkit/routing/matchers.js'
import { underPrefix } from '../../toolkit/routing/requests.js'
import { Budget } from '../../util/budget.js'
import { distinct, groupBy, mapDefined } from '../../util/collections.js'
import { perReview, perView } from '../../util/memo.js'
import { quote } from '../../util/text.js'
import { admits, describeOwners, holdingsOf, overlapsAgainst, type Holding } from './grants.js'
import { askForEntry } from './shared.js'
import { intrusionOf, reservableFor, type Intrusion, type Subtree } from './subtrees.js'

/** The faults of routes on a host of which the policy reserves parts. */

const matchersByHost = perView((set: RouteSet, cluster: ClusterView) =>
  groupBy(
    // Whoever may serve a part of a host needs a certificate for it.
    matchersOf(set, cluster).filter(({ value }) => !isChallengePath(value)),
    ({ host }) => normalHost(host),
  ),
)

/** An alias has no routes of its own, and gets all. */
export function matchersOn(set: RouteSet, host: string, cluster: ClusterView): PathMatcher[] {
  const byHost = matchersByHost(set, cluster)
  return (
    byHost.get(host) ?? (set.routes.some(route => normalHost(route.host) === host) ? [] : [...byHost.values()].flat())
  )
}

interface Foreign extends Subtree {
  readonly holding: Holding
}

/** What each holding of others keeps, once those that come before it have had their part. */
function foreignAmong(holdings: readonly Holding[], namespace: string, cluster: ClusterView): Foreign[] {
  return holdings.flatMap((holding, index) => {
    const { path } = holding
    const earlier = holdings.slice(0, index).map(other => other.path)
    if (admits(holding, namespace, cluster) || earlier.some(other => underPrefix(path, other))) return []
    return [{ holding, path, holes: earlier.filter(other => underPrefix(other, path)) }]
  })
}

function foreignOn(host: string, namespace: string, cluster: ClusterView): Foreign[] {
  const { hosts } = cluster.policy
  const on = (name: string): Foreign[] => foreignAmong(holdingsOf(hosts, name, namespace, cluster), namespace, cluster)
  const reached = overlapsAgainst(hosts, host, namespace, cluster)
    .filter(({ path }) => path)
    .map(
      holding =>
        on(holding.match).find(({ path }) => path === holding.path) ?? { holding, path: holding.path, holes: [] },
    )
  return [...on(host), ...reached]
}

/** The routes that other objects hand on to this one, by host. */
export const delegationsOf = perReview(({ routes }: RouteSet) =>
  groupBy(
    routes.filter(({ delegatedBy }) => delegatedBy),
    ({ host }) => normalHost(host),
  ),
)

/** A delegate has its delegator's rights too. A delegator without any right to the host is the one at fault. */
function foreignTo(set: RouteSet, host: string, cluster: ClusterView): Foreign[] {
  const foreign = foreignOn(host, set.object.namespace, cluster)
  const delegators = distinct(mapDefined(delegationsOf(set).get(host) ?? [], ({ delegatedBy }) => delegatedBy))
  if (delegators.length === 0) return foreign
  const isOpen = (holding: Holding): boolean => delegators.some(namespace => admits(holding, namespace, cluster))
  const hasPart = holdingsOf(cluster.policy.hosts, host, set.object.namespace, cluster).some(isOpen)
  return foreign.filter(({ holding, path }) => !isOpen(holding) && (path || hasPart))
}

function explanation(intrusion: Intrusion, { text, rankedBy }: PathMatcher, { path }: Subtree): string {
  const clauses: Record<Intrusion, string> = {
    inside: path ? 'falls under that' : 'is outside the paths that the policy gives to this namespace',
    outranks: `is tried before that, because of ${rankedBy ?? 'its length'}`,
    matches: 'can match requests under that',
    spills: 'is compared as plain text, so it also takes longer names beside it',
    undecided: 'may match requests under that; this cannot be told for certain',
  }
  return `Path ${quote(text)} ${clauses[intrusion]}.`
}

function remedy(intrusion: Intrusion, { rankedBy }: PathMatcher, { path }: Subtree): string {
  if (intrusion === 'spills') return 'End the path with a slash'
  if (intrusion === 'outranks' && rankedBy) return `Use a narrower path, or change ${rankedBy}`
  if (!path) return 'Keep to those paths'
  return intrusion === 'inside'
    ? `Use a path outside ${path}`
    : `Begin the path with plain text that leads away from ${path}`
}

// The instructions of patterns that one review runs. What is left over is undecided, and says so.
const MOST_STEPS = 400_000

export function* pathFaults(set: RouteSet, hosts: readonly string[], cluster: ClusterView): Iterable<Fault> {
  const budget = new Budget(MOST_STEPS)
  for (const [done, host] of hosts.entries()) {
    budget.startOneOf(hosts.length - done)
    yield* faultsOn(set, host, budget, cluster)
  }
}

function* faultsOn(set: RouteSet, host: string, budget: Budget, cluster: ClusterView): Iterable<Fault> {
  const { namespace } = set.object
  const foreign = foreignTo(set, host, cluster)
  for (const matcher of foreign.length > 0 ? matchersOn(set, host, cluster) : []) {
    for (const subtree of foreign) {
      const intrusion = intrusionOf(matcher, subtree, budget)
      if (!intrusion) continue
      const { field, text, type, value } = matcher
      const { holding } = subtree
      const severity = intrusion === 'spills' || intrusion === 'undecided' ? 'warn' : 'deny'
      const path = {
        type: type === 'exact' || type === 'segments' || type === 'characters' ? type : 'regex',
        value,
      } as const
      // Where the route lies in the subtree, it needs no more than its own part of it.
      const wanted = intrusion === 'inside' ? reservableFor(matcher) : subtree.path
      yield {
        // A stored doubt must not excuse a certain fault.
        subject: `path ${set.attachedTo} ${host} ${holding.match}${subtree.path} ${severity}`,
        severity,
        reach: {
          competes: true,
          parts: [{ scope: set.attachedTo, host, path, field, label: describeRoute({ host, path: text }) }],
        },
        field,
        message: `The policy gives ${holding.match}${subtree.path} to ${describeOwners(holding)}, not to ${namespace}. ${explanation(intrusion, matcher, subtree)}`,
        fix: `${remedy(intrusion, matcher, subtree)}, ${askForEntry(host, wanted, namespace)}`,
      }
    }
  }
}
