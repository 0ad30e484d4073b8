import { compareSeverity, type Finding } from '../model/finding.js'
import type { Reviewed } from '../model/resource.js'
import type { ClusterStore } from '../store/store.js'
import { StoreView } from '../store/store-view.js'
import { mapDefined } from '../util/collections.js'
import { withCrowdsCounted } from './crowds.js'
import { effectivePolicyOf } from './effective-policy.js'
import { revisionAt } from './lapsing-overrides.js'
import { causeOf } from './one-per-cause.js'
import { atFullSeverity, denialsOf, type Review } from './review.js'

function bothSides(object: Reviewed, store: ClusterStore, now: number): Review {
  const requester = { now }
  const effectivePolicy = effectivePolicyOf(object, requester, new StoreView(store))
  return atFullSeverity(
    { object, stored: undefined, requester, isReviewedToo: () => true, isAudit: true },
    store,
    effectivePolicy,
  )
}

const blames = new WeakMap<ClusterStore, { readonly state: string; readonly of: WeakMap<Reviewed, Set<string>> }>()

/** What a rival is denied for. One rival may have a whole crowd of victims, so it is not reviewed again for each. */
function blameOf(rival: Reviewed, store: ClusterStore, now: number): ReadonlySet<string> {
  const state = revisionAt(store, now)
  const known = blames.get(store)
  const of = known?.state === state ? known.of : new WeakMap<Reviewed, Set<string>>()
  const causes = of.get(rival) ?? new Set(denialsOf(bothSides(rival, store, now)).map(causeOf))
  blames.set(store, { state, of: of.set(rival, causes) })
  return causes
}

/** Unless the rule knows better, the younger party brought the conflict. Of two of one age, the loser did. */
function isRightful({ object, other, blame, winner }: Finding): boolean {
  if (blame) return blame === 'theirs'
  return (
    other !== undefined &&
    (object.createdAt < other.createdAt || (object.createdAt === other.createdAt && winner === 'mine'))
  )
}

/** Undefined where the holder loses nothing. */
function forRightfulParty(finding: Finding, rival: Reviewed): Finding | undefined {
  if (finding.winner === 'mine') return undefined
  const fix = `Change nothing here. The fault is that of ${rival.kind} ${rival.key}: ask its owners to mend it.`
  return { ...finding, severity: 'warn', fix, blame: 'theirs' }
}

/**
 * A stored object at full severity: no mode softens a fault, and none is excused for being old or as a rename.
 * Both parties of a conflict have it, but only the one that should change is denied.
 */
export function reviewStored(object: Reviewed, store: ClusterStore, now: number): Review {
  const { findings, waived, failures } = bothSides(object, store, now)
  const judged = mapDefined(findings, finding => {
    const { severity, other } = finding
    const givesWay =
      severity === 'deny' &&
      store.catalogue.isReviewed(other) &&
      isRightful(finding) &&
      blameOf(other, store, now).has(causeOf(finding))
    return givesWay ? forRightfulParty(finding, other) : finding
  })
  return {
    findings: withCrowdsCounted(judged.sort((a, b) => compareSeverity(b.severity, a.severity))),
    waived,
    failures,
  }
}
