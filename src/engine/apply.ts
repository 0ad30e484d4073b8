import type { Finding } from '../model/finding.js'
import type { Resource } from '../model/resource.js'
import type { ClusterStore } from '../store/store.js'
import { concat, groupBy, mapDefined } from '../util/collections.js'
import { mergeReviews } from './conflict-pairs.js'
import { copiesOf } from './copies.js'
import { withCrowdsCounted } from './crowds.js'
import { findDeadlocks } from './deadlocks.js'
import { causeOf } from './one-per-cause.js'
import type { Review } from './review.js'
import {
  inferControllers,
  isRequested,
  reviewInView,
  showViews,
  stage,
  type ApplyOptions,
  type Requested,
} from './staging.js'

export type { ApplyOptions } from './staging.js'

/** One review of the whole apply. `onTheWay` are faults of the steps that lead to its outcome. */
export function asOneReview(reviews: readonly Review[], onTheWay: readonly Finding[]): Review {
  const whole = mergeReviews(reviews)
  // Where the outcome is itself in conflict, that finding says it all.
  const reported = new Set(whole.findings.map(causeOf))
  const more = onTheWay.filter(finding => !reported.has(causeOf(finding)))
  return { ...whole, findings: withCrowdsCounted([...whole.findings, ...more]) }
}

/** A store holds one version of an object, so the first copies are tried together, then the second, and so on. */
function deadlocksAmong(requested: readonly Requested[], store: ClusterStore): Finding[] {
  return concat(
    groupBy(requested, ({ ordinal }) => ordinal),
    ([copy, together]) =>
      findDeadlocks(
        together.map(({ request }) => request),
        store,
      ).map(finding => (copy ? { ...finding, copy, otherCopy: copy } : finding)),
  )
}

/**
 * Applies the manifests to the store, and reviews each against the state that the whole apply leaves.
 * Where an object has several manifests, each is reviewed, and every other object meets the one nearest to it.
 */
export function reviewApply(manifests: readonly Resource[], store: ClusterStore, options: ApplyOptions): Review {
  const staged = stage(copiesOf(manifests, options.fileOf), store, options)
  const requested = staged.filter(isRequested)
  inferControllers(staged, store)
  const deadlocks = deadlocksAmong(requested, store)
  const reviews = new Map<Requested, Review>()
  for (const view of showViews(staged, requested, store))
    for (const own of view.visitors) reviews.set(own, reviewInView(own, view, store, options))
  return asOneReview(
    mapDefined(requested, own => reviews.get(own)),
    deadlocks,
  )
}
