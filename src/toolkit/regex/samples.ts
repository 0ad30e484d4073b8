import { concat, distinct } from '../../util/collections.js'
import { countsOf, tokensOf } from './measure.js'
import { re2Pattern } from './re2.js'

/** Texts that a pattern matches or just misses. It is only a guide to what to try, so a wrong sample does no harm. */

const MOST_SAMPLES = 24
const LONGEST_SAMPLE = 300
const DEEPEST_NESTING = 30
/** A class gives its first member in each of these, and its last in the first that has any. */
const CHARACTER_GROUPS = ['xabcdefghijklmnopqrstuvwyz', '1023456789', 'XABCDEFGHIJKLMNOPQRSTUVWYZ', '/-_.~@:=,+']

function samplesOfAtom(token: string): string[] {
  if (/^(?:[$^]|\\[AbBzZ]|\(\?[a-zA-Z-]*\))$/.test(token)) return ['']
  if (token.startsWith('\\Q')) return [token.slice(2).replace(/\\E$/, '')]
  if (token === '.') return ['x']
  if (token.length === 1 || /^\\\W$/.test(token)) return [token.slice(-1)]
  const pattern = re2Pattern(token)
  const groups = CHARACTER_GROUPS.map(group => group.split('').filter(one => pattern?.matchesWhole(one))).filter(
    ({ length }) => length > 0,
  )
  return distinct([...concat(groups.slice(0, 3), members => members.slice(0, 1)), ...(groups[0] ?? []).slice(-1)])
}

/** Every choice of each part at least once, and all pairs only while they are few. */
function joined(heads: readonly string[], tails: readonly string[]): string[] {
  const [firstHead = '', firstTail = ''] = [heads[0], tails[0]]
  const singly = [...heads.map(head => head + firstTail), ...tails.map(tail => firstHead + tail)]
  const all = distinct([...singly, ...concat(heads, head => tails.map(tail => head + tail))])
  return all.filter(({ length }) => length <= LONGEST_SAMPLE).slice(0, MOST_SAMPLES)
}

function repeated(
  samples: readonly string[],
  token: string,
  { least, most }: { least: number; most: number },
): string[] {
  const isOpen = /^[*+]|,\}/.test(token)
  const usual = Math.max(least, 1)
  const [first = ''] = samples
  const times = (count: number): string => first.repeat(Math.min(count, LONGEST_SAMPLE))
  return distinct([...samples.map(sample => sample + times(usual - 1)), times(least), times(isOpen ? usual + 1 : most)])
}

/** Takes tokens off the end of `rest`, up to the end of a group. */
function samplesOfGroup(rest: string[], depth: number): string[] {
  const branches: string[] = []
  let current = ['']
  for (let token = rest.pop(); token !== undefined && token !== ')'; token = rest.pop()) {
    if (token === '|') {
      branches.push(...current)
      current = ['']
      continue
    }
    const opens = token.startsWith('(') && !token.endsWith(')') && depth < DEEPEST_NESTING
    // A look-around is tried with its text and without.
    const looks = opens && rest.at(-1) === '?'
    if (looks) rest.splice(rest.at(-2) === '<' ? -3 : -2)
    const inner = opens ? samplesOfGroup(rest, depth + 1) : samplesOfAtom(token)
    const next = rest.at(-1) ?? ''
    const counts = countsOf(next)
    if (counts) rest.pop()
    const isAnything = token === '.' && /^[*+]/.test(next)
    const part = counts ? [...repeated(inner, next, counts), ...(isAnything ? ['x/y'] : [])] : inner
    current = joined(current, looks ? ['', ...part] : part)
  }
  return distinct([...branches, ...current]).slice(0, MOST_SAMPLES)
}

export function samplesOf(source: string): string[] {
  return samplesOfGroup(tokensOf(source).reverse(), 0)
}
