import type { Finding } from '../model/finding.js'
import { isIngress } from '../model/records.js'
import { identityOf, type Resource, type Reviewed } from '../model/resource.js'
import type { ClusterStore } from '../store/store.js'
import { viewsOf, type Copy, type FileOf, type View } from './copies.js'
import { review, type Review, type ReviewRequest } from './review.js'
import { asWritten } from './server-defaults.js'
import { withVariablesNamed } from './unfilled-variables.js'

/** Puts the manifests of an apply into a store, one view after the other. */

export interface ApplyOptions {
  /** Only a controller that the store shows may still change a new Service. Otherwise an unseen one may too. */
  readonly mutated: boolean
  /** For overrides that expire. */
  readonly now: number
  /** Decides which copies of objects belong together. Absent: an object meets the last copy of each other. */
  readonly fileOf?: FileOf
  /** A later step may still fill in variables such as `${DOMAIN}`. */
  readonly mayHoldVariables?: boolean
}

export interface Staged extends Copy {
  /** What the store gets. Undefined where the copy is deleted. */
  readonly record: Resource | undefined
  /** For an object that is reviewed. */
  readonly request?: ReviewRequest
}

export interface Requested extends Staged {
  readonly request: ReviewRequest
  /** What it was in the base of a change. */
  readonly former?: Requested | undefined
}

export function isRequested(staged: Staged): staged is Requested {
  return staged.request !== undefined
}

export function asDeleted(copy: Copy): Staged {
  const { manifest, identity, ordinal, turn } = copy
  return { manifest, identity, ordinal, turn, file: () => copy.file(), record: undefined }
}

export function withRequest(copy: Copy, request: ReviewRequest): Requested {
  return { ...copy, record: request.object, request }
}

/** Makes the store show each view in turn. */
export function* showViews<V extends Copy>(
  staged: readonly Staged[],
  visitors: readonly V[],
  store: ClusterStore,
): Iterable<View<Staged, V>> {
  for (const view of viewsOf(staged, visitors)) {
    for (const { identity, record } of view.changed) {
      if (record) store.put(record)
      else store.delete(identity)
    }
    yield view
  }
}

function toRequest(manifest: Reviewed, turn: number, store: ClusterStore, options: ApplyOptions): ReviewRequest {
  const found = store.find(identityOf(manifest))
  const stored = store.catalogue.isReviewed(found) ? found : undefined
  const mutation = options.mutated ? 'if-visible' : 'possible'
  return { object: asWritten(manifest, { stored, mutation }, store, turn), stored, requester: { now: options.now } }
}

/** The copies as an API server would write them. The store then holds those that are not reviewed. */
export function stage(
  copies: readonly Copy[],
  store: ClusterStore,
  options: ApplyOptions,
  deleted: readonly Staged[] = [],
): Staged[] {
  const { catalogue } = store
  const isContext = ({ manifest }: Copy): boolean => !catalogue.isReviewed(manifest)
  const staged = new Map<Copy, Staged>(copies.map(copy => [copy, { ...copy, record: copy.manifest }]))
  const context = [...deleted, ...staged.values()].filter(isContext)
  const reviewed = copies.filter(copy => !isContext(copy))
  for (const { visitors } of showViews(context, reviewed, store))
    for (const copy of visitors)
      if (catalogue.isReviewed(copy.manifest))
        staged.set(copy, withRequest(copy, toRequest(copy.manifest, copy.turn, store, options)))
  return [...staged.values()]
}

export function inferControllers(staged: readonly Staged[], store: ClusterStore): void {
  if (!store.knows('IngressClass')) store.inferControllersFrom(staged.map(({ record }) => record).filter(isIngress))
}

/** Two copies in one file share a view, so a view does not always show the visitor itself. */
export function asApplied<Result>(
  own: Staged,
  { applied }: View<Staged, Copy>,
  store: ClusterStore,
  work: (isReviewedToo: (other: Resource) => boolean) => Result,
): Result {
  const run = (): Result => work(other => applied.get(identityOf(other))?.record !== undefined)
  return applied.get(own.identity) === own ? run() : store.withChanges(new Map([[own.identity, own.record]]), run)
}

/** Says which copies a finding is about. */
export function ofCopy(finding: Finding, { ordinal }: Copy, { applied }: View<Staged, Copy>): Finding {
  const otherCopy = finding.other && applied.get(identityOf(finding.other))?.ordinal
  return ordinal || otherCopy ? { ...finding, copy: ordinal, otherCopy } : finding
}

export function reviewInView(
  own: Requested,
  view: View<Staged, Copy>,
  store: ClusterStore,
  { mayHoldVariables }: ApplyOptions,
): Review {
  const { findings, waived, failures } = asApplied(own, view, store, isReviewedToo => {
    const request = { ...own.request, isReviewedToo }
    const verdict = review(request, store)
    const fileOf = (resource: Resource): string | undefined =>
      (resource === request.object ? own : view.applied.get(identityOf(resource)))?.file()
    return mayHoldVariables ? withVariablesNamed(verdict, request, store, fileOf, own.former?.request.object) : verdict
  })
  const placed = (finding: Finding): Finding => ofCopy(finding, own, view)
  return { findings: findings.map(placed), waived: waived.map(placed), failures }
}
