import { isSolver } from '../../model/bound.js'
import type { BoundIngress, Controller } from '../../model/controller.js'
import { FEATURES, type Feature } from '../../model/features.js'
import type { ClusterView } from '../../model/view.js'

/** An annotation that another controller would read. */
export interface ForeignAnnotation {
  readonly key: string
  readonly reader: Controller
  readonly feature: Feature | undefined
  /** How this Ingress's own controller does the same. Completes "Use …". */
  readonly counterpart: string | undefined
}

function reads({ annotationPrefixes }: Controller, key: string): boolean {
  return annotationPrefixes.some(prefix => key.startsWith(prefix))
}

/** Leaves out those whose counterpart is set too, as in a chart that serves several controllers. */
export function foreignAnnotations(bound: BoundIngress, cluster: ClusterView): ForeignAnnotation[] {
  const { controller, ingress } = bound
  const found: ForeignAnnotation[] = []
  // cert-manager puts an ingress-nginx annotation on every solver.
  if (!bound.certain || isSolver(ingress)) return found
  for (const key of ingress.annotations.keys()) {
    const reader = reads(controller, key) ? undefined : cluster.controllers.find(other => reads(other, key))
    if (!reader) continue
    const feature = FEATURES.find(name => reader.features?.[name]?.keys.includes(key))
    const own = feature && controller.features?.[feature]
    if (own?.keys.some(ownKey => ingress.annotations.has(ownKey))) continue
    found.push({ key, reader, feature, counterpart: own?.how ?? own?.keys[0] })
  }
  return found
}
