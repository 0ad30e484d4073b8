/** Finds which of the things that made an object gave one field its value. */
import { isDeepStrictEqual } from 'node:util'
import type { Position } from '../../input/input-error.js'
import { isMapping, sumOf } from '../../util/collections.js'
import type { Setter } from './setters.js'

function child(value: unknown, step: string): unknown {
  if (Array.isArray(value)) return value[Number(step)]
  return isMapping(value) && Object.hasOwn(value, step) ? value[step] : undefined
}

/** How many plain values two things share. */
export function likeness(a: unknown, b: unknown): number {
  if (typeof a !== 'object' || a === null) return a === b ? 1 : 0
  return sumOf(Object.keys(a), key => likeness(child(a, key), child(b, key)))
}

/** Where a written item ended up in the built list: patches merge, add and reorder items. */
function placeOf(item: unknown, written: number, built: readonly unknown[]): number {
  const scores = built.map(other => likeness(item, other))
  const best = scores.reduce((a, b) => Math.max(a, b), 0)
  return scores[written] === best ? written : scores.indexOf(best)
}

/** Which written item became the built one at `place`, or -1. An item that was removed may resemble it too. */
function writtenAt(written: readonly unknown[], place: number, built: readonly unknown[]): number {
  const scores = written.map((item, index) =>
    placeOf(item, index, built) === place ? likeness(item, built[place]) : -1,
  )
  const best = scores.reduce((a, b) => Math.max(a, b), 0)
  return scores.indexOf(best)
}

interface Match {
  readonly setter: Setter
  /** To the field, in what the setter wrote. */
  readonly steps: readonly string[]
  readonly value: unknown
}

function match(setter: Setter, object: unknown, field: readonly string[]): Match[] {
  if (setter.at.length > field.length) return []
  const steps: string[] = []
  let [built, value] = [object, setter.value]
  for (const [depth, step] of field.entries()) {
    const list: readonly unknown[] | undefined = Array.isArray(built) ? built : undefined
    const own = setter.at[depth]
    if (own === undefined) {
      const key = list && Array.isArray(value) ? `${writtenAt(value, Number(step), list)}` : step
      steps.push(key)
      value = child(value, key)
    } else if (list && setter.op === 'add' && depth === setter.at.length - 1) {
      if (placeOf(value, own === '-' ? list.length - 1 : Number(own), list) !== Number(step)) return []
    } else if (own !== step) return []
    built = child(built, step)
  }
  return value === undefined ? [] : [{ setter, steps, value }]
}

function writesInside({ at, value }: Setter, field: readonly string[]): boolean {
  return value !== undefined && at.length > field.length && field.every((step, depth) => step === at[depth])
}

/** The place of a field, or of the nearest one around it. The setters are in the order in which they applied. */
export function trace(object: unknown, setters: readonly Setter[], field: readonly string[]): Position | undefined {
  for (let length = field.length; length >= 0; length--) {
    const steps = field.slice(0, length)
    const built = steps.reduce(child, object)
    if (built === undefined) continue
    const matches = setters.flatMap(setter => match(setter, object, steps))
    const same = matches.findLast(({ value }) => isDeepStrictEqual(value, built))
    // Where nobody wrote the value as it is now, a map belongs to whoever began it, and anything else to the last writer.
    const isMerged = isMapping(built) && !steps.some(step => /^\d+$/.test(step))
    const found = same ?? matches.at(isMerged ? 0 : -1)
    if (!found) continue
    const later = same || isMerged || length < field.length ? [] : setters.slice(setters.indexOf(found.setter))
    return later.findLast(setter => writesInside(setter, field))?.locate([]) ?? found.setter.locate(found.steps)
  }
  return undefined
}
