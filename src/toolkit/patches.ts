import type { Patch, PatchOp } from '../model/finding.js'
import { annotationField, pointerTo } from '../util/field.js'
import { isSlip, isSwap } from '../util/slips.js'

/** Builders of a fault's patch. The engine fits each to the object, so none needs to look at its other keys. */

type Scalar = string | number

export function replacing(field: string, was: Scalar, value: Scalar): PatchOp {
  return { op: 'replace', path: pointerTo(field), value, was }
}

/** For a field that may be absent. */
export function adding(field: string, value: Scalar): PatchOp {
  return { op: 'add', path: pointerTo(field), value }
}

export function removing(field: string): PatchOp {
  return { op: 'remove', path: pointerTo(field) }
}

/** One way to mend the fault, which a person has to choose. */
export function offer(...ops: readonly PatchOp[]): Patch {
  return { ops, safe: false }
}

/** `known` holds the other keys that could have been meant. */
export function renamedKey(key: string, meant: string | undefined, known: Iterable<string> = []): Patch | undefined {
  if (!meant) return undefined
  const [from, path] = [pointerTo(annotationField(key)), pointerTo(annotationField(meant))]
  return { ops: [{ op: 'move', from, path }], safe: isSlip(key, meant, known) }
}

/** For a word of a fixed set, which `known` holds. */
export function respeltWord(
  field: string,
  written: string | undefined,
  meant: string | undefined,
  known: Iterable<string> = [],
): Patch | undefined {
  if (!written || !meant) return undefined
  return { ops: [replacing(field, written, meant)], safe: isSlip(written, meant, known) }
}

/** For a name that people choose. One that differs by a letter may be the name of something still to come. */
export function respeltName(
  field: string,
  written: string,
  meant: string | undefined,
  known: Iterable<string>,
): Patch | undefined {
  if (!meant) return undefined
  return { ops: [replacing(field, written, meant)], safe: isSwap(written, meant) && isSlip(written, meant, known) }
}
