import type { Finding } from '../model/finding.js'
import { identityOf, type Resource, type Reviewed } from '../model/resource.js'
import type { ClusterStore } from '../store/store.js'
import { HAND_OVER, sameOwner } from '../toolkit/ownership.js'
import { mapDefined, NONE } from '../util/collections.js'
import { listOf } from '../util/text.js'
import { asOneReview } from './apply.js'
import { auditedObjects } from './audit.js'
import { isRename, isUnchanged, reviewBase, type Successor } from './base-review.js'
import { mergeReviews } from './conflict-pairs.js'
import { copiesOf, type Copy } from './copies.js'
import { whatBreaks } from './deletions.js'
import { causeOf } from './one-per-cause.js'
import type { Review } from './review.js'
import {
  asDeleted,
  inferControllers,
  isRequested,
  ofCopy,
  reviewInView,
  showViews,
  stage,
  withRequest,
  type ApplyOptions,
  type Staged,
} from './staging.js'
import { successionOf } from './succession.js'

/** The manifests of two revisions, as in a pull request. */
export interface Revisions {
  readonly base: readonly Resource[]
  readonly head: readonly Resource[]
  /** For a manifest of the base that the head lacks: it may only be unreadable there. */
  mayStillExist(manifest: Resource): boolean
}

export interface ChangeReview extends Review {
  /** How many findings are left out because the base has them too. */
  readonly oldFindings: number
}

// The conflict that the two would have if both stayed.
const RENAME_RULE = 'duplicate-route'

function renameNote({ request: { object }, former, ordinal }: Successor): Finding[] {
  const old = former?.request.object
  if (!old) return []
  const forWebhook = sameOwner(old, object)
    ? ''
    : ` If it does not label what it owns, a webhook may deny this object first: annotate ${old.key} with ${HAND_OVER}: ${object.namespace}.`
  return [
    {
      rule: RENAME_RULE,
      severity: 'info',
      object,
      faultyObject: object,
      subject: `rename of ${old.key}`,
      field: 'metadata.name',
      message: `This looks like a rename of ${old.kind} ${old.key}, which must be pruned: until then, both exist.`,
      fix: `Make sure that the deploy tool prunes ${old.key}.${forWebhook}`,
      sharedBalancer: undefined,
      alreadyStored: false,
      excused: false,
      copy: ordinal,
    },
  ]
}

function withCause(finding: Finding, gone: readonly Resource[]): Finding {
  const words = new Set(finding.message.split(/[^\w./-]+|\.(?= |$)/))
  const named =
    gone.length === 1
      ? gone
      : gone.filter(({ kind, key, name }) => finding.message.includes(kind) && (words.has(key) || words.has(name)))
  const labels = named.map(({ kind, key }) => `${kind} ${key}`)
  const cause =
    named.length > 0
      ? `This change deletes ${listOf(labels, 'and', 3)}.`
      : 'That follows from what this change deletes.'
  return { ...finding, message: `${finding.message} ${cause}` }
}

/** The head's manifests as updates of the base's. A renamed object is created, but keeps its age and its faults. */
function stageChange(
  revisions: Revisions,
  store: ClusterStore,
  options: ApplyOptions,
): { base: Staged[]; context: Staged[]; head: Successor[] } {
  const staging = (copies: readonly Copy[], deleted?: readonly Staged[]): Staged[] =>
    store.withChanges(new Map(), () => stage(copies, store, options, deleted))
  const base = staging(copiesOf(revisions.base, options.fileOf))
  const copies = copiesOf(revisions.head, options.fileOf)
  const { formerOf, deleted } = successionOf(base, copies, store, old => revisions.mayStillExist(old.manifest))
  const formers = copies.map(copy => formerOf.get(copy))
  const gone = deleted.map(asDeleted)
  const aged = copies.map((copy, at) => ({ ...copy, turn: formers[at]?.turn ?? base.length + copy.turn }))
  const staged = staging(aged, gone)
  const head = mapDefined(staged.entries(), ([at, own]): Successor | undefined => {
    if (!isRequested(own)) return undefined
    const former = formers[at]
    if (!former || !isRequested(former)) return { ...own, former: undefined }
    if (former.identity !== own.identity) return { ...own, former }
    // What the server once gave an object, such as the default class, stays.
    const { object } = (isUnchanged(former, own) ? former : own).request
    return { ...withRequest(own, { ...own.request, object, stored: former.request.object }), former }
  })
  // Of copies that are equally near the later wins, so a deleted one never does.
  return { base, context: [...gone, ...staged.filter(own => !isRequested(own))], head }
}

/** What a deletion causes only warns, and is said once. */
function withBreakage(own: Review, broken: Review | undefined): Review {
  if (!broken) return own
  const join = (found: readonly Finding[], caused: readonly Finding[]): Finding[] => {
    const old = new Set(found.filter(({ alreadyStored }) => alreadyStored).map(causeOf))
    const fresh = caused.filter(finding => !old.has(causeOf(finding)))
    const replaced = new Set(fresh.map(causeOf))
    return [...found.filter(finding => !replaced.has(causeOf(finding))), ...fresh]
  }
  return {
    findings: join(own.findings, broken.findings),
    waived: join(own.waived, broken.waived),
    failures: [...own.failures, ...broken.failures],
  }
}

function mapFindings(review: Review, change: (findings: readonly Finding[]) => Finding[]): Review {
  return { findings: change(review.findings), waived: change(review.waived), failures: review.failures }
}

/** Applies the head to the store as an update of the base, and reports what the base did not have. */
export function reviewChange(revisions: Revisions, store: ClusterStore, options: ApplyOptions): ChangeReview {
  const { base, context, head: successors } = stageChange(revisions, store, options)
  const { formerFaults, onTheWay } = reviewBase(base, successors, store)
  const head = successors.map(own => ({ ...own, request: { ...own.request, formerFaults: formerFaults.get(own) } }))

  inferControllers(head, store)
  const reviews = new Map<Successor, Review>()
  const gone = new Map<string, Resource>()
  const breakageAmong = (among: readonly Reviewed[]): Map<Resource, Review> => {
    const deleted = [...gone.values()]
    const explained = (findings: readonly Finding[]): Finding[] => findings.map(finding => withCause(finding, deleted))
    const broken = [...whatBreaks(deleted, store, options.now, among)]
    return new Map(broken.map(([object, review]) => [object, mapFindings(review, explained)]))
  }
  for (const view of showViews([...context, ...head], head, store)) {
    for (const { identity, record, manifest } of view.changed) {
      if (record) gone.delete(identity)
      else gone.set(identity, manifest)
    }
    const broken = breakageAmong(view.visitors.map(({ request }) => request.object))
    for (const own of view.visitors) {
      const caused = broken.get(own.request.object)
      const placed = caused && mapFindings(caused, findings => findings.map(finding => ofCopy(finding, own, view)))
      reviews.set(own, withBreakage(reviewInView(own, view, store, options), placed))
    }
  }
  const inHead = new Set(head.map(({ identity }) => identity))
  const inState = gone.size > 0 ? auditedObjects(store).filter(object => !inHead.has(identityOf(object))) : NONE

  const partOf = (isOld: boolean): Review[] =>
    mapDefined(head, own => {
      const review = reviews.get(own)
      const isWanted = ({ alreadyStored }: Finding): boolean => (alreadyStored && own.former !== undefined) === isOld
      return review && mapFindings(review, findings => findings.filter(isWanted))
    })
  const whole = asOneReview([...partOf(false), ...breakageAmong(inState).values()], onTheWay)
  return {
    ...whole,
    findings: [...whole.findings, ...head.filter(isRename).flatMap(renameNote)],
    oldFindings: mergeReviews(partOf(true)).findings.length,
  }
}
