import { atMost, type Finding } from '../model/finding.js'
import { identityOf, kindIdOf, type Resource, type Reviewed } from '../model/resource.js'
import { StoreView } from '../store/store-view.js'
import type { ClusterStore } from '../store/store.js'
import { concat, distinct } from '../util/collections.js'
import { auditedObjects } from './audit.js'
import { effectivePolicyOf } from './effective-policy.js'
import { causeOf } from './one-per-cause.js'
import { atFullSeverity, type Review } from './review.js'

function knowing<Result>(kindIds: readonly string[], store: ClusterStore, work: () => Result): Result {
  const unknown = kindIds.filter(id => !store.knows(id))
  return store.withChanges(new Map(), () => {
    try {
      for (const id of unknown) store.setKnown(id, true)
      return work()
    } finally {
      for (const id of unknown) store.setKnown(id, false)
    }
  })
}

/**
 * What breaks if these objects go: one review for each object `among` those that stay and that gets a new fault. All
 * are warnings, since a later object can mend them. The store may or may not hold `gone`, and is left as it was.
 * A deleted object is missing even if its kind is unknown. Others that are absent are so before and after, and cancel out.
 */
export function whatBreaks(
  gone: readonly Resource[],
  store: ClusterStore,
  now: number,
  among: readonly Reviewed[] = auditedObjects(store),
): Map<Reviewed, Review> {
  const broken = new Map<Reviewed, Review>()
  if (gone.length === 0) return broken
  const requester = { now }
  const reviewOf = (object: Reviewed): Review =>
    atFullSeverity(
      { object, stored: undefined, requester, isReviewedToo: () => true },
      store,
      effectivePolicyOf(object, requester, new StoreView(store)),
    )
  const present = new Map(gone.map(resource => [identityOf(resource), resource]))
  const absent = new Map(gone.map(resource => [identityOf(resource), undefined]))
  const staying = among.filter(object => !absent.has(identityOf(object)))

  knowing(distinct(gone.map(kindIdOf)), store, () => {
    const faulty = store
      .withChanges(absent, () => staying.map(object => ({ object, after: reviewOf(object) })))
      .filter(({ after }) => after.findings.length + after.waived.length + after.failures.length > 0)
    if (faulty.length === 0) return
    store.withChanges(present, () => {
      for (const { object, after } of faulty) {
        const before = reviewOf(object)
        const old = new Set(concat([before.findings, before.waived], some => some.map(causeOf)))
        const onlyNew = (findings: readonly Finding[]): Finding[] =>
          findings
            .filter(finding => !old.has(causeOf(finding)))
            .map(finding => ({ ...finding, severity: atMost(finding.severity, 'warn') }))
        const [findings, waived, { failures }] = [onlyNew(after.findings), onlyNew(after.waived), after]
        if (findings.length + waived.length + failures.length > 0) broken.set(object, { findings, waived, failures })
      }
    })
  })
  return broken
}
