import { countsOf, tokensOf } from './measure.js'
import { re2Pattern, type Pattern } from './re2.js'

/** What the matches of a pattern can begin with. */

const LITERAL = /^(?:[^\\^$|?*+.()[\]{}]|\\[^A-Za-z0-9])$/

/** The text that every match begins with. It reads PCRE too. A lone dot counts as a dot only if `dots` says so. */
export function literalStart(source: string, dots: 'literal' | 'any' = 'any'): string {
  const tokens = tokensOf(source.replace(/^(?:\(\?i\)|\^)+/, ''))
  let depth = 0
  for (const token of tokens) {
    if (token === '|' && depth === 0) return ''
    depth += Number(token.startsWith('(')) - Number(/^(?:\(.*)?\)$/.test(token))
  }
  const isLiteral = (token: string): boolean => LITERAL.test(token) || (token === '.' && dots === 'literal')
  const end = tokens.findIndex((token, index) => !isLiteral(token) || countsOf(tokens[index + 1] ?? '') !== undefined)
  return tokens
    .slice(0, end < 0 ? undefined : end)
    .map(token => token.slice(-1))
    .join('')
}

/** Matches, as a whole, each text that a whole match of the source can begin with: every step may meet the end instead. */
export function beginningsOf(source: string): Pattern | undefined {
  const tokens = tokensOf(source)
  if (tokens.some(token => token.startsWith('\\Q'))) return undefined
  const isStep = (token: string): boolean => !/^(?:[(|)^$]|\\[Az])/.test(token) && countsOf(token) === undefined
  return re2Pattern(tokens.map(token => (isStep(token) ? `(?:${token}|\\z)` : token)).join(''))
}
