import { controllers } from '../controllers/index.js'
import { CLASS_ANNOTATION, inferController } from '../model/class-resolution.js'
import type { Controller } from '../model/controller.js'
import { identityOf, isReviewed, type Ingress, type Resource, type Reviewed } from '../model/resources.js'
import type { ClusterStore } from '../model/store.js'
import { withoutMirrors } from './mirrors.js'
import { review, type Review, type ReviewRequest } from './review.js'
import { asCreated, asUpdated } from './server-defaults.js'

/** One Ingress with F5's annotations shows that its whole class `nginx` is F5's. */
function inferControllers(objects: readonly Reviewed[], store: ClusterStore): Map<string, Controller> {
  const byClass = new Map<string, Ingress[]>()
  for (const object of objects) {
    if (object.kind !== 'Ingress') continue
    const className = object.spec.className ?? object.annotations.get(CLASS_ANNOTATION)
    if (!className || store.classes.has(className)) continue
    const members = byClass.get(className) ?? []
    members.push(object)
    byClass.set(className, members)
  }
  const inferred = new Map<string, Controller>()
  for (const [className, ingresses] of byClass) {
    const controller = inferController(className, ingresses, controllers)
    if (controller) inferred.set(className, controller)
  }
  return inferred
}

export interface ApplyOptions {
  /** The manifests are as a validating webhook would get them. Otherwise a mutating one may still change a new Service. */
  readonly mutated: boolean
}

function toRequest(manifest: Reviewed, turn: number, store: ClusterStore, { mutated }: ApplyOptions): ReviewRequest {
  const stored = store.find(identityOf(manifest))
  if (stored && isReviewed(stored)) return { object: asUpdated(manifest, stored), stored }
  const object = asCreated(manifest, store.classes.values(), turn)
  return { object: object.kind === 'Service' ? { ...object, awaitsMutation: !mutated } : object, stored: undefined }
}

/**
 * Applies the manifests to the store, then reviews each against the state that the whole apply leaves.
 * Of two manifests for one object the later wins.
 */
export function reviewApply(manifests: readonly Resource[], store: ClusterStore, options: ApplyOptions): Review {
  const latest = new Map(manifests.map(manifest => [identityOf(manifest), manifest]))
  for (const manifest of latest.values()) if (!isReviewed(manifest)) store.put(manifest)
  const requests = [...latest.values()]
    .filter(isReviewed)
    .map((manifest, turn) => toRequest(manifest, turn, store, options))
  if (!store.knows('IngressClass'))
    store.declare(
      inferControllers(
        requests.map(({ object }) => object),
        store,
      ),
    )
  for (const { object } of requests) store.put(object)

  const isReviewedToo = (other: Resource): boolean => latest.has(identityOf(other))
  const reviews = requests.map(request => review({ ...request, isReviewedToo }, store))
  return {
    findings: withoutMirrors(reviews.flatMap(({ findings }) => findings)),
    failures: reviews.flatMap(({ failures }) => failures),
  }
}
