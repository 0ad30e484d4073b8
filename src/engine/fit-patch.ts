import type { Fault, Finding, Patch, PatchOp } from '../model/finding.js'
import type { Metadata } from '../model/resource.js'
import { concat } from '../util/collections.js'
import { pointerSteps, pointerTo } from '../util/field.js'

const ANNOTATIONS = '/metadata/annotations'

function annotationAt(pointer: string): string | undefined {
  return pointer.startsWith(`${ANNOTATIONS}/`) ? pointerSteps(pointer)[2] : undefined
}

function fits(op: PatchOp, field: string, { annotations }: Metadata): boolean {
  const source = op.op === 'move' ? op.from : op.path
  // A Service's fault that a rule shows on an Ingress has left the annotation that its patch is about.
  if (op.op !== 'add' && annotationAt(source) !== undefined && source !== pointerTo(field)) return false
  const created = op.op === 'move' ? annotationAt(op.path) : undefined
  return created === undefined || !annotations.has(created)
}

/** RFC 6902 does not create the map that a key is added to. */
function withParent(op: PatchOp, { annotations }: Metadata): PatchOp {
  const key = annotationAt(op.path)
  if (op.op !== 'add' || key === undefined || annotations.size > 0) return op
  return { op: 'add', path: ANNOTATIONS, value: { [key]: op.value } }
}

/** A fault's patch as it applies to this object. Nothing, if it is about another object or would overwrite a key. */
export function fitPatch({ patch, field }: Fault, object: Metadata): Patch | undefined {
  if (!patch?.ops.every(op => fits(op, field, object))) return undefined
  return { ops: patch.ops.map(op => withParent(op, object)), safe: patch.safe }
}

/** One finding stands for all places that have its fault, so its patch mends them all. */
export function jointPatch(same: readonly Finding[]): Patch | undefined {
  if (!same.every(({ patch }) => patch)) return undefined
  const ops = new Map(concat(same, ({ patch }) => patch?.ops ?? []).map(op => [op.path, op]))
  return { ops: [...ops.values()], safe: same.every(({ patch }) => patch?.safe) }
}
