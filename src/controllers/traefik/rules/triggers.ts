import type { BoundIngress } from '../../../model/controller.js'
import type { ClusterView } from '../../../model/view.js'
import { literally } from '../../../toolkit/annotations/key-patterns.js'
import { backendsOf } from '../../../toolkit/routing/bound.js'
import { decodeAnnotations } from '../annotations/decode.js'
import { traefikAnnotations } from '../annotations/table.js'
import { PREFIX } from '../names.js'

export const OWN_KEY = new RegExp(`^${literally(PREFIX)}`)
// Traefik reads the names in any case.
export const MIDDLEWARES = /\/router\.middlewares$/i

export function hasFaultyAnnotation({ ingress }: BoundIngress): boolean {
  const { fatal, ignored, misplaced } = decodeAnnotations(ingress)
  return fatal.length + ignored.length + misplaced.length > 0
}

/** One of its Services has an annotation of Traefik's, or is an ExternalName. */
export function hasUnusualService(bound: BoundIngress, cluster: ClusterView): boolean {
  return backendsOf(bound).some(({ name }) => {
    const service = cluster.service(bound.ingress.namespace, name)
    return service && (service.spec.type === 'ExternalName' || traefikAnnotations.read(service).length > 0)
  })
}
