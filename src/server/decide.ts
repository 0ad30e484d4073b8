import { NOTHING_FOUND, review, type Review } from '../engine/review.js'
import { asCreated } from '../engine/server-defaults.js'
import type { Treatment } from '../engine/treatment.js'
import { DecodeError, findResourceType } from '../model/decode/index.js'
import { isReviewed, type Reviewed } from '../model/resources.js'
import type { ClusterStore } from '../model/store.js'
import { BadRequest, type AdmissionRequest } from './admission-request.js'

export interface Decision extends Review {
  /** Absent for a request that is not ours to judge. */
  readonly object: Reviewed | undefined
  readonly treatment?: Treatment
  /** Why an Ingress or a Service was admitted without a review. */
  readonly unreadable?: string
}

const NOT_OURS: Decision = { object: undefined, ...NOTHING_FOUND }

export function isOurs({ kind, operation, subResource }: AdmissionRequest): boolean {
  const reviewedKind =
    (kind.kind === 'Ingress' && kind.group === 'networking.k8s.io') || (kind.kind === 'Service' && kind.group === '')
  return reviewedKind && !subResource && (operation === 'CREATE' || operation === 'UPDATE')
}

function decode({ kind, namespace }: AdmissionRequest, raw: unknown): Reviewed | undefined {
  const resource = raw
    ? findResourceType(`${kind.group}/${kind.version}`, kind.kind)?.decode(raw, namespace || 'default')
    : undefined
  return resource && isReviewed(resource) ? resource : undefined
}

export function decide(request: AdmissionRequest, store: ClusterStore): Decision {
  if (!isOurs(request)) return NOT_OURS
  try {
    const incoming = decode(request, request.object)
    if (!incoming) throw new BadRequest(`not an AdmissionReview: request.object is required for ${request.operation}`)
    const isUpdate = request.operation === 'UPDATE'
    const object = isUpdate ? incoming : asCreated(incoming, store.classes.values())
    const stored = isUpdate ? decode(request, request.oldObject) : undefined
    const { username, groups } = request.userInfo ?? {}
    const requester = { user: username ?? undefined, groups: groups ?? undefined, now: Date.now() }
    return { object, ...review({ object, stored, requester }, store) }
  } catch (error) {
    // The API server has validated the object, so the misunderstanding is ours and must not block the write.
    if (error instanceof DecodeError) return { ...NOT_OURS, unreadable: error.message }
    throw error
  }
}
