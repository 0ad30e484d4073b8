import { isDeepStrictEqual } from 'node:util'
import type { Finding } from '../model/finding.js'
import { identityOf, type Resource } from '../model/resource.js'
import { StoreView } from '../store/store-view.js'
import type { ClusterStore } from '../store/store.js'
import { HAND_OVER, ignoredRules } from '../toolkit/ownership.js'
import { concat, groupBy, mapDefined, NONE } from '../util/collections.js'
import { resetReviewMemo } from '../util/memo.js'
import type { Copy, View } from './copies.js'
import { findDeadlocks, refusalsIfAlone } from './deadlocks.js'
import { effectivePolicyOf } from './effective-policy.js'
import { RuleRunner } from './run-rules.js'
import { asApplied, inferControllers, isRequested, showViews, type Requested, type Staged } from './staging.js'
import { waiverFor } from './waivers.js'

/** The part of a change's review for which the store holds the base. */

/** A reviewed manifest of the head, with what it was in the base. */
export interface Successor extends Requested {
  readonly former: Requested | undefined
}

export function isRename({ former, identity }: Successor): boolean {
  return former !== undefined && former.identity !== identity
}

export function isUnchanged(former: Copy | undefined, { manifest }: Copy): boolean {
  return isDeepStrictEqual(former?.manifest, manifest)
}

/** Every fault, also of a second rival for one route. Under the successor's name, since subjects may hold the name. */
function faultsOf(former: Requested, successor: Successor, view: View<Staged, Copy>, store: ClusterStore): Finding[] {
  const { requester } = former.request
  const { name, key } = successor.request.object
  const object = isRename(successor) ? { ...former.request.object, name, key } : former.request.object
  const renaming = new Map<string, Resource | undefined>()
  if (isRename(successor)) renaming.set(former.identity, undefined).set(successor.identity, object)
  const faults = asApplied(former, view, store, isReviewedToo =>
    store.withChanges(renaming, () => {
      resetReviewMemo()
      const runner = new RuleRunner(store, effectivePolicyOf(object, requester, new StoreView(store)))
      return runner.version(object, { requester, stored: successor.request.stored && object, isReviewedToo })
    }),
  )
  // A fault is news once its waiver is taken away.
  const stillIgnored = ignoredRules(successor.request.object)
  return faults.filter(fault => stillIgnored.includes(fault.rule) || waiverFor(fault, store) !== 'granted')
}

function asMove(finding: Finding, holder: Resource): Finding {
  const { namespace } = finding.object
  return {
    ...finding,
    severity: 'warn',
    message: `${finding.message} This change moves it to namespace ${namespace}, but a webhook denies this object until ${holder.key} has given it up.`,
    fix: `First deploy ${holder.key} with the annotation ${HAND_OVER}: ${namespace}, because deploy tools create before they prune. Then apply this change.`,
    patch: undefined,
    // That is a field of the base.
    otherField: undefined,
    excused: true,
  }
}

export interface BaseReview {
  readonly formerFaults: ReadonlyMap<Successor, readonly Finding[]>
  /** What a webhook would refuse on the way from the base to the head. */
  readonly onTheWay: readonly Finding[]
}

function findFormerFaults(
  base: readonly Staged[],
  head: readonly Successor[],
  store: ClusterStore,
): Map<Successor, Finding[]> {
  const successors = groupBy(head, ({ former }) => former)
  const found = new Map<Successor, Finding[]>()
  for (const view of showViews(base, base.filter(isRequested), store)) {
    // A rival that is renamed stays the same rival.
    const underNewNames = (fault: Finding): Finding[] => {
      const rival = fault.other && view.applied.get(identityOf(fault.other))
      const renamed = rival && isRequested(rival) ? successors.get(rival)?.filter(isRename) : undefined
      return [fault, ...(renamed ?? NONE).map(({ record }) => ({ ...fault, other: record }))]
    }
    for (const former of view.visitors)
      for (const successor of successors.get(former) ?? NONE)
        found.set(successor, concat(faultsOf(former, successor, view, store), underNewNames))
  }
  return found
}

function findObstacles(base: readonly Staged[], head: readonly Successor[], store: ClusterStore): Finding[] {
  const changed = head.filter(own => !isUnchanged(own.former, own))
  const unchanged = new Set<Staged | undefined>(
    mapDefined(head, own => (isUnchanged(own.former, own) ? own.former : undefined)),
  )
  const obstacles: Finding[] = []
  for (const { visitors, applied } of showViews(base, changed, store)) {
    const givesWay = (other: Resource): boolean =>
      applied.has(identityOf(other)) && !unchanged.has(applied.get(identityOf(other)))
    let deadlocks: Finding[] | undefined
    for (const own of visitors) {
      const refusals = refusalsIfAlone(own.request, store).filter(({ other }) => other && givesWay(other))
      if (refusals.length === 0) continue
      deadlocks ??= findDeadlocks(
        mapDefined(changed, ({ former, identity, request }) =>
          applied.get(identity) === former ? request : undefined,
        ),
        store,
      )
      const stuck = deadlocks.filter(({ object }) => object === own.request.object)
      const moves = mapDefined(refusals, refusal =>
        refusal.other && refusal.other.namespace !== refusal.object.namespace
          ? asMove(refusal, refusal.other)
          : undefined,
      )
      obstacles.push(...(stuck.length > 0 ? stuck : moves).map(finding => ({ ...finding, copy: own.ordinal })))
    }
  }
  return obstacles
}

/** Leaves the store as it was. */
export function reviewBase(base: readonly Staged[], head: readonly Successor[], store: ClusterStore): BaseReview {
  return store.withChanges(new Map(), () => {
    inferControllers(base, store)
    return { formerFaults: findFormerFaults(base, head, store), onTheWay: findObstacles(base, head, store) }
  })
}
