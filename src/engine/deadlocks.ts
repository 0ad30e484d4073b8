import type { Finding } from '../model/finding.js'
import { identityOf, type Resource } from '../model/resource.js'
import type { ClusterStore } from '../store/store.js'
import { HAND_OVER } from '../toolkit/ownership.js'
import { concat } from '../util/collections.js'
import { denialsOf, review, type ReviewRequest } from './review.js'

/** The conflicts that a webhook denies if the request comes before the rest of its apply. */
export function refusalsIfAlone(request: ReviewRequest, store: ClusterStore): Finding[] {
  return denialsOf(review({ ...request, isReviewedToo: () => false }, store)).filter(
    ({ rule }) => store.catalogue.ruleById.get(rule)?.isConflict,
  )
}

/**
 * An API server takes the objects of an apply one by one. If each of several needs another to give something up first,
 * as in a swap of hosts, no order gets through, although the state that they would leave is sound.
 * Returns the denials that such objects get for ever. The store must not hold the apply yet.
 */
export function findDeadlocks(requests: readonly ReviewRequest[], store: ClusterStore): Finding[] {
  // A new object holds nothing, so it cannot be part of a circle.
  const updates = requests.filter(({ stored }) => stored)
  if (updates.length < 2) return []
  const pending = new Map(updates.map(request => [identityOf(request.object), request]))
  const blockedBy = (request: ReviewRequest): Finding[] =>
    refusalsIfAlone(request, store).filter(({ other }) => other && pending.has(identityOf(other)))

  const applied = new Map<string, Resource>()
  for (;;) {
    const before = pending.size
    const blocked = store.withChanges(applied, () =>
      [...pending].map(([identity, request]) => ({ identity, request, denials: blockedBy(request) })),
    )
    for (const { identity, request } of blocked.filter(({ denials }) => denials.length === 0)) {
      pending.delete(identity)
      applied.set(identity, request.object)
    }
    if (pending.size === before || pending.size === 0) return concat(blocked, ({ denials }) => denials).map(asDeadlock)
  }
}

function asDeadlock(finding: Finding): Finding {
  const rival = finding.other?.key ?? ''
  return {
    ...finding,
    message: `${finding.message} ${rival} changes in this apply too, but is refused for the same reason, so the apply fails in any order.`,
    fix: `First annotate ${rival} in the cluster with ${HAND_OVER}: ${finding.object.namespace}. Then apply, and remove the annotation.`,
  }
}
