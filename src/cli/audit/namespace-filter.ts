import { namespaceKind } from '../../kinds/namespace.js'
import { isKind } from '../../model/kind.js'
import type { Reviewed } from '../../model/resource.js'
import type { ClusterStore } from '../../store/store.js'
import { distinct, mapDefined } from '../../util/collections.js'
import { globMatches } from '../../util/glob.js'
import { nearest } from '../../util/text.js'
import type { UnmatchedPattern } from '../formats/audit-report.js'

/** A glob is compared by the text before its first wildcard. A name may also be a part of the one that was meant. */
function nearestName(pattern: string, names: readonly string[]): string | undefined {
  const [start = ''] = pattern.split(/[*?]/)
  const startOf = (name: string): string => name.slice(0, start.length)
  const similarStart = start.length > 2 && start !== pattern ? nearest(start, names.map(startOf)) : undefined
  const bare = pattern.replace(/[*?]/g, '').toLowerCase()
  return (
    nearest(bare, names) ??
    names.find(name => startOf(name) === similarStart) ??
    names.find(name => bare.length > 2 && name.includes(bare))
  )
}

/** The patterns of `-n` that select no object. */
export function unmatchedPatterns(
  patterns: readonly string[],
  selected: readonly Reviewed[],
  store: ClusterStore,
): UnmatchedPattern[] {
  const unmatched = distinct(patterns).filter(glob => !selected.some(({ namespace }) => globMatches(glob, namespace)))
  if (unmatched.length === 0) return []
  const names = distinct(
    mapDefined(store.resources(), found => (isKind(found, namespaceKind) ? found.name : found.namespace || undefined)),
  ).sort()
  return unmatched.map(pattern => {
    const exists = names.some(name => globMatches(pattern, name))
    return { pattern, exists, nearest: exists ? undefined : nearestName(pattern, names) }
  })
}
