import type { PathMatcher } from '../../model/route.js'
import { beginningsOf, literalStart } from '../../toolkit/regex/beginnings.js'
import { re2Pattern } from '../../toolkit/regex/re2.js'
import { underPrefix, withoutFinalSlash } from '../../toolkit/routing/requests.js'
import { concat, distinct } from '../../util/collections.js'

/** Whether a path can take requests from a reserved subtree. */

/** A reserved path, without the reservations inside it. The whole host is the empty path. */
export interface Subtree {
  readonly path: string
  readonly holes: readonly string[]
}

/**
 * `inside`: the path lies in the subtree. `outranks`: it is shorter, but tried first. `matches`: a pattern takes some of
 * it. `spills`: a string prefix runs past its own subtree. `undecided`: a pattern may take some of it.
 */
export type Intrusion = 'inside' | 'outranks' | 'matches' | 'spills' | 'undecided'

function isPrefixOrExact({ type }: PathMatcher): boolean {
  return type === 'exact' || type === 'segments' || type === 'characters'
}

function holds({ path, holes }: Subtree, request: string): boolean {
  return underPrefix(request, path) && !holes.some(hole => underPrefix(request, hole))
}

/** As a regular expression for the whole path. */
function sourceOf({ type, value, ignoresCase }: PathMatcher): string {
  const body =
    type === 'glob'
      ? value.replace(/[^\w/]/gu, found => ({ '*': '.*', '?': '.' })[found] ?? `[${found.replace(/[\\\]^]/, '\\$&')}]`)
      : value
  const [before, after] = [type === 'regex-search' ? '.*' : '', type.startsWith('regex-') ? '.*' : '']
  return `${ignoresCase ? '(?i)' : ''}${before}(?:${body})${after}`
}

/** The text that all its requests begin with. */
export function startOf(matcher: PathMatcher, dots?: 'literal'): string {
  const { type, value } = matcher
  if (isPrefixOrExact(matcher)) return value
  if (type === 'glob') return value.replace(/[*?].*/s, '')
  return type === 'regex-search' && !value.startsWith('^') ? '' : literalStart(value, dots)
}

function ofPrefix({ type, value, rank = 0 }: PathMatcher, subtree: Subtree): Intrusion | undefined {
  const { path } = subtree
  if (holds(subtree, value)) return 'inside'
  if (type === 'exact') return undefined
  if (type === 'characters' && path && holds(subtree, `${value}x`)) return 'spills'
  const covers = type === 'segments' ? underPrefix(path, value) : path.startsWith(value)
  return covers && rank >= path.length ? 'outranks' : undefined
}

/** Each way to leave the text of the holes: some whole paths, and the beginnings of all others. */
function probesOf(subtree: Subtree, source: string): { wholes: string[]; starts: string[] } {
  const { path, holes } = subtree
  const letters = distinct([...source.toLowerCase().replace(/[^\w/~%-]/g, ''), 'x', '0', '/', '.'])
  const stems = distinct([
    `${path}/`,
    ...concat(holes, hole =>
      Array.from({ length: hole.length - path.length }, (_, more) => hole.slice(0, path.length + more + 1)),
    ),
  ])
  // Nobody means the dot in /v1.0 as a pattern, so it is no way out of one's own subtree.
  const forks = stems.filter(stem => !stems.includes(`${stem}.`))
  const starts = holes.length === 0 ? stems : concat(forks, stem => letters.map(letter => stem + letter))
  return {
    wholes: [path, ...stems].filter(text => text && holds(subtree, text)),
    starts: starts.filter(text => holds(subtree, text) && !holes.some(hole => hole.startsWith(text))),
  }
}

function ofPattern(matcher: PathMatcher, subtree: Subtree, fold: (text: string) => string): Intrusion | undefined {
  const { path, holes } = subtree
  const start = fold(startOf(matcher))
  const isBelow = (outer: string): boolean => start.startsWith(`${outer}/`)
  if (holes.some(isBelow) || !(isBelow(path) || `${path}/`.startsWith(start))) return undefined
  if (isBelow(path) && !holes.some(hole => hole.startsWith(start))) return 'inside'

  const source = sourceOf(matcher)
  const [whole, beginnings] = [re2Pattern(source), beginningsOf(source)]
  if (!whole || !beginnings) return holes.includes(start) ? undefined : start === path ? 'inside' : 'undecided'
  const { wholes, starts } = probesOf(subtree, matcher.value)
  if (!wholes.some(text => whole.matchesWhole(text)) && !starts.some(text => beginnings.matchesWhole(text)))
    return undefined
  // A catch-all for a parent of the subtree is a shorter path like any other, if it ranks as one.
  const parent = withoutFinalSlash(start)
  const isCatchAll = parent !== path && underPrefix(path, parent) && whole.matchesWhole(`${parent}/x`)
  const { rank = matcher.type === 'glob' && matcher.value.length === start.length + 1 ? 0 : Infinity } = matcher
  return isCatchAll && rank < path.length ? undefined : 'matches'
}

export function intrusionOf(matcher: PathMatcher, { path, holes }: Subtree): Intrusion | undefined {
  const ignoresCase = Boolean(matcher.ignoresCase) || (!isPrefixOrExact(matcher) && /\(\?[a-z]*i/.test(matcher.value))
  const fold = (text: string): string => (ignoresCase ? text.toLowerCase() : text)
  const folded = { path: fold(path), holes: holes.map(fold) }
  const found = isPrefixOrExact(matcher)
    ? ofPrefix({ ...matcher, value: fold(matcher.value) }, folded)
    : ofPattern(matcher, folded, fold)
  if (!found || !matcher.isUnsure) return found
  return holds({ path, holes }, matcher.value) && found === 'inside' ? found : 'undecided'
}
