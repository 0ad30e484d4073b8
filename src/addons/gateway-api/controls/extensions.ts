import type { Controls } from '../../../model/controls.js'
import type { Resource } from '../../../model/resource.js'
import type { ClusterView } from '../../../model/view.js'
import { nameOf } from '../lookups.js'
import type { Reference } from '../records.js'
import { controlsOfObject } from './policies.js'

/** The objects that a route names for an implementation to read. */

function find({ group, kind, namespace, name }: Omit<Reference, 'field'>, cluster: ClusterView): Resource | undefined {
  const known = cluster.catalogue.findKind(group, kind)
  return known && cluster.find(known, namespace, name)
}

export function extensionControls(reference: Reference, cluster: ClusterView): Partial<Controls> {
  const object = find(reference, cluster)
  if (object) return controlsOfObject(object)
  const name = nameOf(reference)
  return { unmodelled: [{ what: `${name}, which cannot be seen`, content: name, mayDecide: true }] }
}
