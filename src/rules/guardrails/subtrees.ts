import type { PathMatcher } from '../../model/route.js'
import { beginningsOf, literalStart } from '../../toolkit/regex/beginnings.js'
import { measure } from '../../toolkit/regex/measure.js'
import { re2Pattern } from '../../toolkit/regex/re2.js'
import { underPrefix, withoutFinalSlash } from '../../toolkit/routing/requests.js'
import type { Budget } from '../../util/budget.js'
import { concat, distinct } from '../../util/collections.js'
import { RESERVED_PATH } from './grant-syntax.js'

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
function startOf(matcher: PathMatcher, dots?: 'literal'): string {
  const { type, value } = matcher
  if (isPrefixOrExact(matcher)) return value
  if (type === 'glob') return value.replace(/[*?].*/s, '')
  return type === 'regex-search' && !value.startsWith('^') ? '' : literalStart(value, dots)
}

/** The deepest path that a policy can reserve, and that the matcher is meant for. */
export function reservableFor(matcher: PathMatcher): string {
  const start = startOf(matcher, 'literal')
  const rest = matcher.value.replace(/^\^/, '').replaceAll('\\', '').slice(start.length)
  const endsSegment = /^(?:$|\$|\/|\((?:\?:)?[/$]|\(?\.?\*)/.test(rest)
  const [, ...segments] = (endsSegment ? start : start.replace(/[^/]*$/, '')).split('/')
  const end = segments.findIndex(segment => !segment || !RESERVED_PATH.test(`/${segment}`))
  return ['', ...segments.slice(0, end < 0 ? undefined : end)].join('/')
}

function ofPrefix({ type, value, precedes }: PathMatcher, subtree: Subtree): Intrusion | undefined {
  const { path } = subtree
  if (holds(subtree, value)) return 'inside'
  if (type === 'exact') return undefined
  if (type === 'characters' && path && holds(subtree, `${value}x`)) return 'spills'
  const covers = type === 'segments' ? underPrefix(path, value) : path.startsWith(value)
  return covers && precedes?.(path) ? 'outranks' : undefined
}

// In runs of a pattern.
const COMPILING = 30

/** Each way to leave the text of the holes: some whole paths, and the beginnings of all others. */
function probesOf(subtree: Subtree, source: string, start: string): { wholes: string[]; starts: string[] } {
  const { path, holes } = subtree
  const fits = (text: string): boolean => text.startsWith(start) || start.startsWith(text)
  // Nobody means the dot in /v1.0 as a pattern, so it is no way out of one's own subtree.
  const isMeantDot = (hole: string, index: number): boolean =>
    hole[index] === '.' && source.includes(hole.slice(index - 1, index + 2))
  const stemsOf = (hole: string): string[] =>
    Array.from({ length: hole.length - path.length }, (_, more) => hole.slice(0, path.length + more + 1)).filter(
      stem => !isMeantDot(hole, stem.length),
    )
  const stems = distinct(holes.length === 0 ? [`${path}/`] : concat(holes, stemsOf)).filter(fits)
  const letters = distinct([...(source.match(/[\w~%-]/g) ?? []), 'x', '0', '/', '.'])
  const starts = holes.length === 0 ? stems : concat(stems, stem => letters.map(letter => stem + letter))
  return {
    wholes: [path, ...stems].filter(text => text && holds(subtree, text)),
    starts: starts.filter(text => fits(text) && holds(subtree, text) && !holes.some(hole => hole.startsWith(text))),
  }
}

function ofPattern(matcher: PathMatcher, subtree: Subtree, start: string, budget: Budget): Intrusion | undefined {
  const { path, holes } = subtree
  const isBelow = (outer: string): boolean => start.startsWith(`${outer}/`)
  if (holes.some(isBelow) || !(isBelow(path) || `${path}/`.startsWith(start))) return undefined
  if (isBelow(path) && !holes.some(hole => hole.startsWith(start))) return 'inside'
  // A reserved path such as /keys.json, written as it is, is no pattern to its owner.
  if (holes.includes(matcher.ignoresCase ? matcher.value.toLowerCase() : matcher.value)) return undefined

  const source = sourceOf(matcher)
  const { size } = measure(source)
  const [whole, beginnings] = budget.spend(size * COMPILING) ? [re2Pattern(source), beginningsOf(source)] : []
  if (!whole || !beginnings) return holes.includes(start) ? undefined : start === path ? 'inside' : 'undecided'
  const { wholes, starts } = probesOf(subtree, matcher.value, start)
  if (!budget.spend(size * (wholes.length + starts.length))) return 'undecided'
  if (!wholes.some(text => whole.matchesWhole(text)) && !starts.some(text => beginnings.matchesWhole(text)))
    return undefined
  // A catch-all for a parent of the subtree is a shorter path like any other, if it ranks as one.
  const parent = withoutFinalSlash(start)
  const isCatchAll = parent !== path && underPrefix(path, parent) && whole.matchesWhole(`${parent}/x`)
  if (!isCatchAll || !matcher.precedes) return 'matches'
  const isFirst = matcher.precedes(path)
  return isFirst === undefined ? 'undecided' : isFirst ? 'matches' : undefined
}

export function intrusionOf(matcher: PathMatcher, { path, holes }: Subtree, budget: Budget): Intrusion | undefined {
  const ignoresCase = Boolean(matcher.ignoresCase) || (!isPrefixOrExact(matcher) && /\(\?[a-z]*i/.test(matcher.value))
  const fold = (text: string): string => (ignoresCase ? text.toLowerCase() : text)
  const folded = { path: fold(path), holes: holes.map(fold) }
  const found = isPrefixOrExact(matcher)
    ? ofPrefix({ ...matcher, value: fold(matcher.value) }, folded)
    : ofPattern(matcher, folded, fold(startOf(matcher)), budget)
  if (!found || !matcher.isUnsure) return found
  return holds({ path, holes }, matcher.value) && found === 'inside' ? found : 'undecided'
}
