import type { Resource } from '../../model/resource.js'
import { isMapping } from '../../util/collections.js'
import { wholeSpecOf } from './controls.js'

/** Values in a spec that no schema has checked. A path has dots. A value of another type counts as absent. */

export function valueAt(part: unknown, path: string): unknown {
  return path.split('.').reduce((inner, key) => (isMapping(inner) ? inner[key] : undefined) ?? undefined, part)
}

/** A number counts as its digits. Empty where it is absent. */
export function textAt(part: unknown, path: string): string {
  const value = valueAt(part, path)
  return typeof value === 'string' || typeof value === 'number' ? String(value) : ''
}

export function itemsAt(part: unknown, path: string): readonly unknown[] {
  const value = valueAt(part, path)
  return Array.isArray(value) ? value : []
}

export function textsAt(part: unknown, path: string): string[] {
  return itemsAt(part, path).filter(item => typeof item === 'string')
}

export function without(part: unknown, ...keys: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(isMapping(part) ? part : {}).filter(([key]) => !keys.includes(key)))
}

/** The part of the manifest at a field such as `spec.routes[1]`. */
export function partAt(object: Resource, field: string): unknown {
  const [, path = '', index] = /^spec\.([\w.]+)(?:\[(\d+)\])?/.exec(field) ?? []
  return index ? itemsAt(wholeSpecOf(object), path)[Number(index)] : valueAt(wholeSpecOf(object), path)
}
