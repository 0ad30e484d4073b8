import { concat, distinct, sumOf } from '../../../../util/collections.js'
import { spell, type Term, type Tree } from './parse.js'
import { hasPlaceholder, isPlainPath } from './syntax.js'

/** One way to match a rule: all of its terms hold. */
export interface Alternative {
  /** In lower case. Empty where no Host names one. */
  readonly host: string
  readonly hostPattern: Term | undefined
  /** Absent: every path. */
  readonly path: Term | undefined
  readonly others: readonly Term[]
}

// In v2 these take a list, of which one value is enough.
const ANY_OF = new Set(['ClientIP', 'Host', 'HostHeader', 'HostRegexp', 'Method', 'Path', 'PathPrefix'])

function unlisted(tree: Tree): Tree {
  if ('operator' in tree || tree.values.length === 1 || !ANY_OF.has(tree.name)) return tree
  return { operator: tree.negated ? '&&' : '||', operands: tree.values.map(value => ({ ...tree, values: [value] })) }
}

export interface Size {
  readonly count: number
  readonly characters: number
}

const capped = (amount: number): number => Math.min(amount, Number.MAX_SAFE_INTEGER)

/** What `alternativesOf` would give, without the work. */
export function sizeOf(written: Tree): Size {
  const tree = unlisted(written)
  if (!('operator' in tree)) return { count: 1, characters: tree.name.length + sumOf(tree.values, v => v.length + 1) }
  return tree.operands.map(sizeOf).reduce((a, b) => ({
    count: capped(tree.operator === '||' ? a.count + b.count : a.count * b.count),
    characters: capped(
      tree.operator === '||' ? a.characters + b.characters : a.characters * b.count + b.characters * a.count,
    ),
  }))
}

export function conjunctionsOf(written: Tree): Term[][] {
  const tree = unlisted(written)
  if (!('operator' in tree)) return [[tree]]
  if (tree.operator === '||') return concat(tree.operands, conjunctionsOf)
  const factors = tree.operands.map(conjunctionsOf)
  // Each is built once, from its number: extending them factor by factor would be quadratic.
  return Array.from({ length: factors.reduce((count, { length }) => count * length, 1) }, (_, number) => {
    let rest = number
    return concat(factors, choices => {
      const chosen = choices[rest % choices.length] ?? []
      rest = Math.floor(rest / choices.length)
      return chosen
    })
  })
}

export function valueOf(term: Term | undefined): string {
  return term?.values[0] ?? ''
}

export function hostOf(term: Term): string {
  return valueOf(term).toLowerCase().replace(/\.$/, '')
}

export function namesHost({ name }: Term): boolean {
  return name === 'Host' || name === 'HostHeader'
}

function toAlternative(all: readonly Term[]): Alternative {
  const terms = all.filter(term => spell(term) !== 'PathPrefix(`/`)')
  const positive = terms.filter(({ negated }) => !negated)
  const host = positive.find(namesHost)
  const hostPattern = host ? undefined : positive.find(({ name }) => name === 'HostRegexp')
  const path = positive.find(isPlainPath) ?? positive.find(({ name }) => name === 'PathRegexp')
  const others = terms.filter(term => term !== host && term !== hostPattern && term !== path)
  return { host: host ? hostOf(host) : '', hostPattern, path, others }
}

export function alternativesOf(tree: Tree): Alternative[] {
  return conjunctionsOf(tree).map(toAlternative)
}

export function isLiteral(path: Term): boolean {
  return isPlainPath(path) && !hasPlaceholder(path)
}

/** What it needs beside host and path, in a fixed order. */
export function conditionsOf({ others }: Pick<Alternative, 'others'>): string[] {
  return distinct(others.map(spell)).sort()
}
