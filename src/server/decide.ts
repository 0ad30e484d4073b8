import { review, type ReviewRequest, type Verdict } from '../engine/review.js'
import { asWritten } from '../engine/server-defaults.js'
import { DecodeError } from '../kinds/schema.js'
import type { Catalogue } from '../model/catalogue.js'
import type { ReviewedKind } from '../model/kind.js'
import type { Reviewed } from '../model/resource.js'
import type { ClusterStore } from '../store/store.js'
import { BadRequest, requesterOf, type AdmissionRequest } from './admission-request.js'
import { confirmAndReserve } from './confirm/confirm-and-reserve.js'
import type { ConfirmOptions } from './confirm/confirmation.js'
import { noticeOfDeletion, type DeletionNotice } from './deletion.js'
import type { ForbiddenKinds } from './forbidden-kinds.js'

/** A request that is admitted without a review. */
export interface Skipped {
  readonly object?: undefined
  /** Set if it is of a reviewed kind, but could not be decoded. */
  readonly unreadable?: string
  readonly deletion?: DeletionNotice | undefined
}

export interface ReviewDeps {
  readonly store: ClusterStore
  readonly isSynced: () => boolean
  /** Absent over a state, which no other writer changes. */
  readonly confirm?: ConfirmOptions | undefined
  readonly forbiddenKinds?: ForbiddenKinds | undefined
}

/** Undefined for a request that is not ours to judge. */
export function kindToReview(
  { kind, operation, subResource }: AdmissionRequest,
  catalogue: Catalogue,
): ReviewedKind | undefined {
  if (subResource || (operation !== 'CREATE' && operation !== 'UPDATE')) return undefined
  return catalogue.reviewedKinds.find(candidate => candidate.kind === kind.kind && candidate.group === kind.group)
}

function toReviewRequest(request: AdmissionRequest, kind: ReviewedKind, store: ClusterStore): ReviewRequest {
  const { object, oldObject, operation } = request
  if (!object) throw new BadRequest(`not an AdmissionReview: request.object is required for ${operation}`)
  const namespace = request.namespace || 'default'
  const read = (raw: unknown): Reviewed => store.catalogue.completed(kind.decode(raw, namespace), raw)
  const incoming = read(object)
  const requester = requesterOf(request)
  return operation === 'UPDATE'
    ? { object: incoming, stored: oldObject ? read(oldObject) : undefined, requester }
    : { object: asWritten(incoming, { stored: undefined, mutation: 'done' }, store), stored: undefined, requester }
}

/** Most requests need no call to the API server, and get their verdict at once. */
export function decide(
  admission: AdmissionRequest,
  budgetMs: number,
  { store, isSynced, confirm, forbiddenKinds }: ReviewDeps,
): Verdict | Promise<Verdict> | Skipped {
  const kind = kindToReview(admission, store.catalogue)
  if (!kind) return { deletion: noticeOfDeletion(admission, store, isSynced()) }
  try {
    const request = toReviewRequest(admission, kind, store)
    if (!confirm) return review(request, store)
    const own = { request, raw: admission, dryRun: admission.dryRun ?? false, budgetMs }
    const onView = (): Verdict => review(request, store)
    const confirmed = (cached: Verdict): Verdict | Promise<Verdict> =>
      cached.isRefusedAtOnce ? cached : confirmAndReserve(own, cached, confirm)
    return forbiddenKinds ? forbiddenKinds.decide(onView, confirmed) : confirmed(onView())
  } catch (error) {
    // The API server has validated the object, so the misunderstanding is ours and must not block the write.
    if (error instanceof DecodeError) return { unreadable: error.message }
    throw error
  }
}
