import { re2Problem } from '../../../../toolkit/regex/re2.js'
import { counted, listOf, quote } from '../../../../util/text.js'
import type { Term } from './parse.js'

/** What each of Traefik's two rule syntaxes refuses. */

const V2_MATCHERS = new Set(
  'ClientIP Headers HeadersRegexp Host HostHeader HostRegexp Method Path PathPrefix Query'.split(' '),
)

/** How many values each takes, and which of them is a regular expression. */
const V3_MATCHERS = new Map<string, { readonly counts: readonly number[]; readonly regexAt?: number }>([
  ...['ClientIP', 'Host', 'Method', 'Path', 'PathPrefix'].map(name => [name, { counts: [1] }] as const),
  ['HostRegexp', { counts: [1], regexAt: 0 }],
  ['PathRegexp', { counts: [1], regexAt: 0 }],
  ['Header', { counts: [2] }],
  ['HeaderRegexp', { counts: [2], regexAt: 1 }],
  ['Query', { counts: [1, 2] }],
  ['QueryRegexp', { counts: [1, 2], regexAt: 1 }],
])

export function isPlainPath({ name }: Term): boolean {
  return name === 'Path' || name === 'PathPrefix'
}

/** As in `{id:[0-9]+}`. The `{2}` and `\p{L}` of a regular expression are none. */
export function hasPlaceholder(term: Term): boolean {
  const mayHave = isPlainPath(term) || term.name === 'HostRegexp'
  return mayHave && term.values.some(value => /(?<!\$|\\[pPx])\{[A-Za-z_][\w-]*[:}]/.test(value))
}

/** Follows "it". */
export function refusalOf(term: Term, isV2: boolean): string | undefined {
  const { name, values } = term
  if (!(isV2 ? V2_MATCHERS : V3_MATCHERS).has(name)) return `uses ${quote(name)}, which is no matcher`
  if (values.includes('')) return `gives ${name} an empty value`
  const relative = isPlainPath(term) && values.find(value => !value.startsWith('/'))
  if (relative) return `has the path ${quote(relative)}, which does not start with a slash`
  const shape = isV2 ? undefined : V3_MATCHERS.get(name)
  if (shape && !shape.counts.includes(values.length))
    return `gives ${name} ${counted(values.length, 'value')}, where it takes ${listOf(shape.counts, 'or')}`
  const regex = values[shape?.regexAt ?? values.length]
  const problem = regex && re2Problem(regex)
  return problem && `has the pattern ${quote(regex)}, which Go refuses (${problem})`
}
