import type { Controls } from '../../../model/controls.js'
import type { ClusterView } from '../../../model/view.js'
import { nameOf } from '../lookups.js'
import type { Reference } from '../records.js'
import { controlsOfObject, findNamed } from './policies.js'

/** The objects that a route names for an implementation to read. */

export function extensionControls(reference: Omit<Reference, 'field'>, cluster: ClusterView): Partial<Controls> {
  const object = findNamed(reference, cluster)
  if (object) return controlsOfObject(object)
  const name = nameOf(reference)
  return { unmodelled: [{ what: `${name}, which cannot be seen`, content: name, mayDecide: true }] }
}
