import { newLocks } from '../../engine/exclusives.js'
import type { Verdict } from '../../engine/review.js'
import { within } from '../../kube/deadline.js'
import type { ClusterStore } from '../../model/store.js'
import { denialsOf } from './hearing.js'
import { Session, type ArbiterOptions, type Case, type Ruling } from './session.js'

function enforcesAnywhere({ policy }: ClusterStore): boolean {
  return policy.mode === 'enforce' || policy.overrides.some(({ mode }) => mode === 'enforce')
}

/** `onView` is the verdict on the view alone. Most requests need nothing more, and get it back at once. */
export function arbitrate(own: Case, onView: Verdict, options: ArbiterOptions): Ruling | Promise<Ruling> {
  const { store, ledger, claimMs, viewAgeMs } = options
  const { object, stored } = own.request
  const locks = ledger && enforcesAnywhere(store) ? newLocks(object, stored, store) : []
  if (locks.length === 0 && denialsOf(onView).length === 0) return onView

  // Claims cover what the view has missed only for as long as they live.
  const ageMs = viewAgeMs(object.kind)
  const stale =
    ageMs > claimMs
      ? ({ step: 'view', cause: `the view of the cluster is ${Math.round(ageMs / 1000)} s old` } as const)
      : undefined
  return within(own.budgetMs, signal => new Session(options, own, onView, signal).run(locks)).then(ruling =>
    denialsOf(ruling).length > 0 ? ruling : { ...ruling, degraded: ruling.degraded ?? stale },
  )
}
