import { concat } from '../../../../util/collections.js'
import { quote } from '../../../../util/text.js'

/** A rule is a Go expression: calls with string arguments, joined by `&&`, `||`, `!` and brackets. */

export interface Term {
  /** As Traefik's documents spell it, if it is a matcher at all. */
  readonly name: string
  readonly values: readonly string[]
  readonly negated: boolean
}

/** Negation is pushed down to the terms. */
export type Tree = Term | { readonly operator: '&&' | '||'; readonly operands: readonly Tree[] }

/** A rule that is nested too deeply has neither a tree nor a problem. */
export interface Parsed {
  readonly tree?: Tree
  /** Follows "it". */
  readonly problem?: string
  readonly depth: number
}

export const MOST_DEPTH = 100

const NAMES =
  'ClientIP Header HeaderRegexp Headers HeadersRegexp Host HostHeader HostRegexp Method Path PathPrefix PathRegexp Query QueryRegexp'
const SPELLINGS = new Map(
  NAMES.split(' ').flatMap(name =>
    [name, name.toLowerCase(), name.toUpperCase(), name.charAt(0) + name.slice(1).toLowerCase()].map(
      spelling => [spelling, name] as const,
    ),
  ),
)

// A string or comment that is never closed runs to the end, so that no text is scanned twice.
const TOKEN = /\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)|`[^`]*`?|"(?:[^"\\\n]|\\.)*"?|\w+|&&|\|\||\.\.\.|[^ \t\r]/gu
const ESCAPE =
  /\\(?:[abfnrtv\\"]|[0-3][0-7]{2}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|[\\"]/g
const CONTROLS = new Map(Object.entries({ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }))

class Unparsable extends Error {}

/** Go ends a statement at a line break after a name, a string or a closing bracket. No other break counts. */
function tokensOf(text: string): string[] {
  const tokens: string[] = []
  for (const [token] of text.replace(/^\uFEFF/, '').matchAll(TOKEN)) {
    const isComment = token.startsWith('//') || (token.length > 3 && token.startsWith('/*') && token.endsWith('*/'))
    if (!isComment && token !== '\n') tokens.push(token)
    else if (token.includes('\n') && /^[\w`")]/.test(tokens.at(-1) ?? '')) tokens.push('\n')
  }
  return tokens.at(-1) === '\n' ? tokens.slice(0, -1) : tokens
}

function unescaped(escape: string): string {
  if (escape.length === 1) throw new Unparsable('has a backslash in double quotes that Go does not know; use backticks')
  const letter = escape.charAt(1)
  if (escape.length === 2) return CONTROLS.get(letter) ?? letter
  return String.fromCodePoint(/\d/.test(letter) ? parseInt(escape.slice(1), 8) : parseInt(escape.slice(2), 16))
}

function treeOf(tokens: readonly string[]): Tree {
  let position = 0
  const takes = (token: string): boolean => tokens[position] === token && ++position > 0
  const fail = (wanted: string): never => {
    const token = tokens[position]
    if (token === '\n') throw new Unparsable('has a line that ends without &&, || or a comma')
    throw new Unparsable(`${token === undefined ? 'ends' : `has ${quote(token)}`} where ${wanted} belongs`)
  }
  const value = (): string => {
    const token = tokens[position] ?? ''
    if (!/^([`"])[^]*\1$/.test(token)) fail('a value in backticks')
    position++
    const inner = token.slice(1, -1)
    return token.startsWith('`') ? inner.replaceAll('\r', '') : inner.replace(ESCAPE, unescaped)
  }
  const call = (negated: boolean): Term => {
    const name = tokens[position] ?? ''
    if (!/^\w/.test(name)) fail('a matcher')
    position++
    if (!takes('(')) fail('an opening bracket')
    const values = [value()]
    while (takes(',') && tokens[position] !== ')') values.push(value())
    if (tokens[position - 1] !== ',' && takes('...')) takes(',')
    return takes(')') ? { name: SPELLINGS.get(name) ?? name, values, negated } : fail('a closing bracket')
  }
  const operand = (outerNegated: boolean): Tree => {
    let negated = outerNegated
    while (takes('!')) negated = !negated
    if (!takes('(')) return call(negated)
    const inner = chain('||', negated)
    return takes(')') ? inner : fail('a closing bracket')
  }
  const chain = (written: '&&' | '||', negated: boolean): Tree => {
    const next = (): Tree => (written === '||' ? chain('&&', negated) : operand(negated))
    const first = next()
    const operands = [first]
    while (takes(written)) operands.push(next())
    return operands.length === 1 ? first : { operator: (written === '&&') === negated ? '||' : '&&', operands }
  }
  const tree = chain('||', false)
  return position === tokens.length ? tree : fail('&& or ||')
}

export function parseRule(text: string): Parsed {
  const tokens = tokensOf(text)
  let [open, depth] = [0, 0]
  for (const token of tokens) depth = Math.max(depth, (open += Number(token === '(') - Number(token === ')')))
  try {
    return depth > MOST_DEPTH ? { depth } : { tree: treeOf(tokens), depth }
  } catch (error) {
    if (error instanceof Unparsable) return { problem: error.message, depth }
    throw error
  }
}

export function termsIn(tree: Tree): Term[] {
  return 'operator' in tree ? concat(tree.operands, termsIn) : [tree]
}

export function spell({ name, values, negated }: Term): string {
  return `${negated ? '!' : ''}${name}(${values.map(value => `\`${value}\``).join(', ')})`
}
