import { auditedObjects } from '../../engine/audit.js'
import { mergeReviews } from '../../engine/conflict-pairs.js'
import { asFrozen, sharedBalancers, type FrozenBalancer } from '../../engine/frozen-balancers.js'
import { weigherFor, worstFirst, type Weighed } from '../../engine/impact.js'
import { lapsingOverrides } from '../../engine/lapsing-overrides.js'
import type { Review } from '../../engine/review.js'
import { reviewStored } from '../../engine/review-stored.js'
import { oncePerSharedCause } from '../../engine/shared-causes.js'
import { recognitionOf } from '../../explain/recognition.js'
import { compareSeverity, type Finding, type Severity } from '../../model/finding.js'
import type { Override } from '../../model/policy.js'
import type { Reviewed } from '../../model/resource.js'
import type { ClusterStore } from '../../store/store.js'
import { StoreView } from '../../store/store-view.js'
import { inScope, matchesAny } from '../../toolkit/policy-scope.js'
import { concat, distinct, mapDefined } from '../../util/collections.js'
import type { AuditReport, Grouping } from '../formats/audit-report.js'
import { showProgress } from '../terminal.js'
import { groupsOf, labelFor } from './grouping.js'
import { unmatchedPatterns } from './namespace-filter.js'

export interface AuditChoice {
  readonly namespace?: readonly string[]
  readonly rule?: readonly string[]
  readonly severity?: Severity
  readonly groupBy?: Grouping
}

export type Audited = Omit<AuditReport, 'policy'> & Pick<Review, 'failures'>

function unfolded(findings: readonly Finding[]): Finding[] {
  return concat(findings, finding => finding.standsFor ?? [finding])
}

/** The cause of a frozen load balancer may lie with a member that was not selected, so all members are reviewed. */
function reviewWithFellows(
  selected: ReadonlySet<Reviewed>,
  all: readonly Reviewed[],
  store: ClusterStore,
  now: number,
): Review & { frozen: FrozenBalancer[] } {
  const balancers = sharedBalancers(all, store).filter(({ members }) => members.some(member => selected.has(member)))
  const objects = distinct([...selected, ...concat(balancers, ({ members }) => members)])
  const reviews = new Map(
    objects.map((object, done) => {
      if (done % 200 === 0) showProgress(`Reviewing: ${done} of ${objects.length}`)
      return [object, reviewStored(object, store, now)]
    }),
  )
  const reviewOf = (some: Iterable<Reviewed>): Review => mergeReviews(mapDefined(some, object => reviews.get(object)))
  const frozen = mapDefined(balancers, found => asFrozen(found, unfolded(reviewOf(found.members).findings), store))
  return { ...reviewOf(selected), frozen: frozen.sort((a, b) => b.members.length - a.members.length) }
}

export function reviewCluster(store: ClusterStore, choice: AuditChoice, now: number): Audited {
  const { namespace: namespaces, rule: rules, severity: least = 'info', groupBy: grouping } = choice
  const cluster = new StoreView(store)
  const all = auditedObjects(store)
  const objects = all.filter(({ namespace }) => !namespaces || matchesAny(namespaces, namespace))
  const selected = new Set(objects)
  const review = reviewWithFellows(selected, all, store, now)

  const isWanted = ({ rule, severity }: Finding): boolean =>
    (!rules || rules.includes(rule)) && compareSeverity(severity, least) >= 0
  const weigh = weigherFor(store, review.frozen)
  const ranked = (some: readonly Finding[]): Weighed[] => some.map(weigh).sort(worstFirst)
  const findings = review.findings.filter(isWanted)
  const frozen = review.frozen.filter(({ causes }) => causes.some(isWanted))
  const stuck = concat(frozen, balancer =>
    balancer.members.filter(object => selected.has(object)).map(object => ({ balancer, object })),
  )
  // A group that is handed out must be whole, so it repeats what it shares with others.
  const contents = grouping
    ? { findings: unfolded(findings), stuck, present: (own: readonly Finding[]) => ranked(oncePerSharedCause(own)) }
    : { findings, stuck: [], present: ranked }
  const audited = distinct(objects.map(({ namespace }) => namespace))
  const mayApply = (override: Override): boolean =>
    !namespaces || audited.some(namespace => inScope(override, namespace, cluster) !== false)

  return {
    catalogue: store.catalogue,
    findings: ranked(findings),
    waived: review.waived.filter(isWanted),
    failures: review.failures,
    reviewed: objects.map(object => ({ object })),
    errors: [],
    namespaces,
    recognised: recognitionOf(store),
    frozen,
    grouping,
    groups: groupsOf(grouping ?? { by: 'namespace' }, contents, cluster),
    isLabelUnused: grouping?.by === 'label' && !all.some(object => labelFor(object, grouping.key, cluster)),
    filteredOut: {
      findings: review.findings.filter(finding => !isWanted(finding)),
      frozen: review.frozen.length - frozen.length,
    },
    stuck: stuck.length,
    unmatched: unmatchedPatterns(namespaces ?? [], objects, store),
    lapsing: lapsingOverrides(store.policy, now).filter(({ override }) => mayApply(override)),
    now,
  }
}
