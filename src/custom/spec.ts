import type { CelInput } from '@bufbuild/cel'
import type { ReviewedKind } from '../model/kind.js'
import type { Reviewed } from '../model/resource.js'
import { DYN, fieldShape, type Shape } from '../model/shape.js'
import { isMapping } from '../util/collections.js'

/** `object.spec`: the manifest's, with the API server's defaults, so that a file reads as the stored object does. */

// A rule cannot tell deeper values apart, and the stack could not hold them.
const DEEPEST = 64

function isEmpty(value: unknown, { type }: Shape): boolean {
  if (Array.isArray(value)) return value.length === 0
  return value === '' || value === 0 || (type === 'map' && isMapping(value) && Object.keys(value).length === 0)
}

function toValue(value: unknown, shape: Shape, dropsEmpty: boolean, depth: number): CelInput {
  if (typeof value === 'string' || typeof value === 'boolean') return value
  if (typeof value === 'number') return Number.isSafeInteger(value) ? BigInt(value) : value
  if (depth > DEEPEST) throw new Error(`the spec is nested more than ${DEEPEST} deep`)
  if (Array.isArray(value))
    return value.filter(item => item !== null).map(item => toValue(item, shape.of ?? DYN, dropsEmpty, depth + 1))
  if (!isMapping(value)) return null
  const fields = new Map<string, CelInput>()
  // The API server sorts keys, and a file need not.
  for (const name of Object.keys(shape.fields ? { ...shape.fields, ...value } : value).sort()) {
    const field = fieldShape(shape, name) ?? shape.of ?? DYN
    const isDropped = dropsEmpty && shape.fields && isEmpty(value[name], field)
    const item = (isDropped ? undefined : value[name]) ?? field.byDefault
    if (item !== undefined && !field.withheld) fields.set(name, toValue(item, field, dropsEmpty, depth + 1))
  }
  return fields
}

export function specOf(object: Reviewed, { specShape }: ReviewedKind): CelInput {
  const { wholeSpec } = object
  if (!wholeSpec) throw new Error('the spec was not kept when the object was read')
  const spec = { ...wholeSpec, ...specShape?.derived?.(object, wholeSpec) }
  return toValue(spec, specShape?.shape ?? DYN, specShape?.dropsEmpty ?? false, 0)
}

/** What a value of either shape may hold. */
export function eitherShape(a: Shape, b: Shape): Shape {
  if (a === b || a.withheld) return a
  if (a.type === 'object' && b.type === 'dyn') return { ...a, isOpen: true }
  if (a.type === 'dyn' && b.type === 'object') return eitherShape(b, a)
  if (a.type !== b.type) return DYN
  if (a.of && b.of) return { type: a.type, of: eitherShape(a.of, b.of) }
  if (!a.fields || !b.fields) return a
  const fields = Object.entries({ ...a.fields, ...b.fields }).map(
    ([name, field]) => [name, eitherShape(fieldShape(a, name) ?? field, field)] as const,
  )
  return { type: 'object', fields: Object.fromEntries(fields), isOpen: Boolean(a.isOpen) || Boolean(b.isOpen) }
}
