import { isService } from '../model/records.js'
import type { Resource } from '../model/resource.js'
import { APPLY_SET, HAND_OVER, handsOverTo, sameOwner } from '../toolkit/ownership.js'
import type { ReviewRequest } from './review.js'

/** kubectl labels the objects of an ApplySet as it sends them, so a file lacks the label that the stored rival has. */
function mayJoinApplySet(holder: Resource, { object, isReviewedToo }: ReviewRequest): boolean {
  const isFromFile = isReviewedToo !== undefined
  return (
    isFromFile && holder.namespace === object.namespace && holder.labels.has(APPLY_SET) && !object.labels.has(APPLY_SET)
  )
}

/**
 * Why a rival is about to give way, if it is. Deploy tools create before they prune, so a denial would block a move
 * for ever. A rival that is applied together with the object is staying, whoever owns it. The rival may serve other
 * traffic too, so the advice is never just to delete it.
 */
export function whyLeaving(holder: Resource, request: ReviewRequest): string | undefined {
  const { object, isReviewedToo } = request
  if (holder.terminating) return `${holder.key} is being deleted, which ends the conflict.`
  if (handsOverTo(holder, object.namespace))
    return `${holder.key} hands over to this namespace: remove the route from it to finish the move, and then its ${HAND_OVER} annotation.`
  // A route may be rewritten as another kind of route, but never as a Service.
  if (isReviewedToo?.(holder) || isService(holder) !== isService(object)) return undefined
  if (!sameOwner(holder, object) && !mayJoinApplySet(holder, request)) return undefined
  return `This looks like a rename: make sure that ${holder.key} gives this up, or is pruned.`
}
