import type { BoundIngress, Clash, RouteClaim } from '../../model/controller.js'
import { atMost } from '../../model/finding.js'
import { Index } from '../../model/indexes.js'
import type { IngressClass } from '../../model/records.js'
import type { Lock } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { installationsFor, mayBeServedApart, servedApart } from '../../toolkit/installation/installations.js'
import { balancerOf, classBalancer, isSolver } from '../../toolkit/routing/bound.js'
import { concat, firstFewBy, groupBy } from '../../util/collections.js'
import { perReview, perView } from '../../util/memo.js'

const claimsOf = perReview((bound: BoundIngress): readonly RouteClaim[] => [...bound.controller.routing.claims(bound)])

/** Routes are indexed by what they claim, whichever kind claims them. */
function indexKey(controllerId: string, balancerId: string, key: string): string {
  return `${controllerId} ${balancerId} ${key}`
}

function claimKey(balancerId: string, { owner, key }: RouteClaim): string {
  return indexKey(owner.controller.id, balancerId, key)
}

// Of one Ingress's equal claims, this many stand for the rest.
const MOST_REPEATS = 5

function leadingOf(claims: readonly RouteClaim[]): readonly RouteClaim[] {
  return firstFewBy(claims, MOST_REPEATS, ({ key, path }) => `${key} ${path ?? ''}`)
}

export const routeClaims = new Index<RouteClaim>('route claims', {
  ingress: bound => {
    const { id, shared } = balancerOf(bound)
    return shared ? leadingOf(claimsOf(bound)).map(claim => [claimKey(id, claim), claim]) : []
  },
})

/** The claims of one key that the Ingresses of a class have, for a kind that shares their routing table. */
export function claimsInClass(
  controllerId: string,
  className: string,
  key: string,
  cluster: ClusterView,
): readonly RouteClaim[] {
  return cluster.lookup(routeClaims, indexKey(controllerId, classBalancer(className).id, key))
}

export function balancerLock(bound: BoundIngress): string {
  return `${bound.controller.routing.lockedAs ?? bound.controller.id} ${balancerOf(bound).id}`
}

/** One lock a host, so that any number of paths costs one write and neighbours are judged by the real rules. */
export function routeLocks(bound: BoundIngress): Lock[] {
  const { controller, ingress } = bound
  if (!balancerOf(bound).shared) return []
  const settings = [...ingress.annotations]
    .filter(([key]) => controller.routing.clashSettings?.test(key))
    .sort()
    .join()
  const lock = balancerLock(bound)
  return claimsOf(bound).map(({ host, key, path }) => ({
    name: controller.routing.conflictsAcrossHosts ? lock : `${lock} ${host}`,
    key,
    detail: `${path ?? ''} ${settings}`,
  }))
}

export interface Conflict extends Clash {
  readonly mine: RouteClaim
  readonly theirs: RouteClaim
  /** Names the route in the same way from both sides. */
  readonly subject: string
}

function judge(mine: RouteClaim, theirs: RouteClaim, subject: string, cluster: ClusterView): Conflict | undefined {
  const clash = mine.owner.controller.routing.clash(mine, theirs, cluster)
  if (!clash || (mine.owner !== theirs.owner && servedApart(mine.owner, theirs.owner, cluster))) return undefined
  const { type, winner, fix } = clash
  const isMerged = balancerOf(mine.owner).id !== balancerOf(theirs.owner).id
  // A solver is gone within minutes, and refusing it or its site would stop a certificate from renewing.
  const mayBeApart = mayBeServedApart(mine.owner, theirs.owner, cluster)
  const lenient =
    mayBeApart || isMerged || !theirs.owner.certain || isSolver(mine.owner.ingress) || isSolver(theirs.owner.ingress)
  return {
    type,
    severity: lenient ? atMost(clash.severity, 'warn') : clash.severity,
    winner,
    outcome: isMerged
      ? `One installation also serves class ${theirs.owner.className}. ${clash.outcome}`
      : mayBeApart
        ? `${clash.outcome} That holds only if one installation watches both namespaces, which cannot be seen.`
        : clash.outcome,
    fix,
    mine,
    theirs,
    subject: isMerged ? mine.key : subject,
  }
}

/** The other classes that a visible installation serves together with this Ingress's. */
function mergedBalancers(bound: BoundIngress, cluster: ClusterView): string[] {
  const { controller, ingressClass: own } = bound
  const installations = controller.classes.mergesClasses && own ? installationsFor(bound, cluster) : []
  if (installations.length === 0) return []
  const servesBoth = (ingressClass: IngressClass): boolean => {
    const sibling = { ...bound, ingressClass, className: ingressClass.name, via: 'field' } as const
    return installations.some(found =>
      [bound, sibling].every(binding => controller.installation?.servesClass(found, binding, cluster)),
    )
  }
  return [...cluster.ingressClasses()]
    .filter(other => other !== own && other.controller === own?.controller && servesBoth(other))
    .map(({ name }) => classBalancer(name).id)
}

/** Every clash of an Ingress's claims with those of other Ingresses, and with its own earlier ones. */
export const conflictsOf = perView((bound: BoundIngress, cluster: ClusterView): readonly Conflict[] => {
  const conflicts: Conflict[] = []
  const balancer = balancerOf(bound)
  const balancerIds = [balancer.id, ...mergedBalancers(bound, cluster)]
  for (const repeats of groupBy(claimsOf(bound), ({ key }) => key).values()) {
    const earlier: RouteClaim[] = []
    const leading = repeats.length > MOST_REPEATS ? new Set(leadingOf(repeats)) : undefined
    let stored: RouteClaim[] | undefined
    let isDenied = false
    for (const mine of repeats) {
      // A late repeat still meets the first rivals, so that harmless repeats cannot cover for a harmful one.
      const isLate = leading?.has(mine) === false
      if (isLate && isDenied) continue
      stored ??= concat(balancerIds, id => cluster.lookup(routeClaims, claimKey(id, mine)))
      for (const theirs of isLate
        ? [...stored.slice(0, MOST_REPEATS), ...earlier.slice(0, 1)]
        : [...stored, ...earlier]) {
        const conflict = judge(mine, theirs, claimKey(balancer.id, mine), cluster)
        if (conflict && (!isLate || conflict.severity === 'deny')) conflicts.push(conflict)
        isDenied ||= conflict?.severity === 'deny'
      }
      if (!isLate && earlier.length < 2 * MOST_REPEATS) earlier.push(mine)
    }
  }
  return conflicts
})

export function hasConflicts(bound: BoundIngress, cluster: ClusterView): boolean {
  return conflictsOf(bound, cluster).length > 0
}

export function duplicatesAnother(bound: BoundIngress, cluster: ClusterView): boolean {
  return [...conflictsOf(bound, cluster)].some(({ type, theirs }) => type === 'duplicate' && theirs.owner !== bound)
}
