import { RE2JS } from 're2js'
import { clip, messageOf, printable } from '../../util/text.js'
import { countsOf, measure, MOST_REPEATS, tokensOf } from './measure.js'

/** Users' patterns run here, in linear time, and never on JavaScript's backtracking engine. */

// Compiling costs more than linear time, and no path needs this much.
const LONGEST_PATTERN = 4096
const LARGEST_PROGRAM = 10_000
// In instructions.
const MOST_CACHED = 200_000

export interface Pattern {
  /** Whether it matches anywhere in the text. Anchors are the pattern's own. */
  finds(text: string): boolean
  matchesWhole(text: string): boolean
  /** Each match in turn, found only when it is asked for. */
  matchesIn(text: string): Iterable<PatternMatch>
  readonly groups: number
  /** The number of each group that has a name. */
  names(): Readonly<Record<string, number>>
}

export interface PatternMatch {
  readonly start: number
  readonly end: number
  /** The whole match, then each group. One that took no part is empty. */
  readonly captures: readonly string[]
}

const cache = new Map<string, Pattern | string>()

function compileNow(source: string): Pattern | string {
  try {
    const compiled = RE2JS.compile(source)
    return {
      finds: text => compiled.matcher(text).find(),
      matchesWhole: text => compiled.matches(text),
      *matchesIn(text) {
        const matcher = compiled.matcher(text)
        while (matcher.find()) {
          const captures = Array.from({ length: compiled.groupCount() + 1 }, (_, group) => matcher.group(group) ?? '')
          yield { start: matcher.start(), end: matcher.end(), captures }
        }
      },
      groups: compiled.groupCount(),
      names: () => compiled.namedGroups(),
    }
  } catch (error) {
    return printable(
      clip(
        messageOf(error)
          .replace(/^error parsing regexp: /, '')
          .replace(/: `.*$/s, ''),
        80,
      ),
    )
  }
}

let cachedSize = 0

/** Whether a pattern of this `measure().size` is ever compiled. */
export function isRunnable(source: string, size: number): boolean {
  return source.length <= LONGEST_PATTERN && size <= LARGEST_PROGRAM
}

function compile(source: string): Pattern | string | undefined {
  const known = cache.get(source)
  if (known !== undefined || source.length > LONGEST_PATTERN) return known
  const { size } = measure(source)
  if (!isRunnable(source, size)) return undefined
  if (cachedSize > MOST_CACHED) {
    cache.clear()
    cachedSize = 0
  }
  const result = compileNow(source)
  cache.set(source, result)
  cachedSize += size + source.length
  return result
}

/** Nothing, for a pattern that is too large or outside RE2's syntax. Prefix `(?i)` to ignore case. */
export function re2Pattern(source: string): Pattern | undefined {
  const result = compile(source)
  return typeof result === 'string' ? undefined : result
}

/** A token that is as valid, and costs next to nothing to compile. */
function cheapened(token: string): string {
  const counts = token.startsWith('{') && !/[{,]0\d/.test(token) ? countsOf(token) : undefined
  if (counts) return counts.least <= counts.most && counts.most <= MOST_REPEATS ? token.replace(/\{.*\}/, '{1}') : token
  if (/^\(\?[a-zA-Z-]*[:)]/.test(token)) return token.replaceAll('i', 's')
  return token.replace(/\\[pP](?:\{\^?\w{1,40}\}|\w)|\\./g, escape =>
    escape.length > 2 && typeof compile(escape) === 'object' ? '\\d' : escape,
  )
}

function problemOf(source: string): string | undefined {
  const { isPlain, repeats } = measure(source)
  if (isPlain) return undefined
  // Go's syntax does not depend on what makes a program large, so the answer never needs the program.
  const cheap = tokensOf(source).map(cheapened).join('')
  const result = compileNow(cheap)
  if (typeof result !== 'string') return repeats > MOST_REPEATS ? 'invalid repeat count' : undefined
  // Go takes a repeated group name, and its later releases know more names of Unicode classes than re2js does.
  const isUnsure = result.startsWith('duplicate capture') || (result.includes('class range') && /\\p\{/i.test(source))
  return isUnsure ? undefined : result
}

// Enough for all paths of one object, which several rules and indexes ask about in turn.
const MOST_REMEMBERED = 2_000_000
const problems = new Map<string, string | undefined>()
let rememberedLength = 0

/** Why Go's regexp package refuses a pattern, if it does. */
export function re2Problem(source: string): string | undefined {
  if (source.length > LONGEST_PATTERN || problems.has(source)) return problems.get(source)
  if (rememberedLength > MOST_REMEMBERED) {
    problems.clear()
    rememberedLength = 0
  }
  problems.set(source, problemOf(source))
  rememberedLength += source.length + 100
  return problems.get(source)
}
