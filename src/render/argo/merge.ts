import { isMapping } from '../../util/collections.js'
import type { Mapping } from '../sources.js'

/** A JSON merge patch: maps are merged, null deletes, and anything else replaces. */
export function merged(base: Mapping, patch: Mapping): Mapping {
  const result = new Map(Object.entries(base))
  for (const [key, value] of Object.entries(patch)) {
    const old = result.get(key)
    if (value === null) result.delete(key)
    else result.set(key, isMapping(value) && isMapping(old) ? merged(old, value) : value)
  }
  return Object.fromEntries(result)
}
