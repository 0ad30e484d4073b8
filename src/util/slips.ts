import { distance } from 'fastest-levenshtein'

/** Stricter than `nearest`: what passes here is corrected without asking. */

// Shorter words have close neighbours that mean something else: `no` and `on`, `alb` and `nlb`, `rps` and `rpm`.
const SHORTEST_WORD = 4
// Its last letter turns TLS on or off.
const PROTOCOL = /(?:http|grpc|ws)s?$/

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[\s_-]/g, '')
}

function firstDifference(a: string, b: string): number {
  let at = 0
  while (at < a.length && a[at] === b[at]) at++
  return at
}

/** The same text but for case, or for two neighbours that changed places. */
export function isSwap(written: string, meant: string): boolean {
  const [a, b] = [written.toLowerCase(), meant.toLowerCase()]
  const at = firstDifference(a, b)
  return a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2) === b
}

function isOneEditApart(a: string, b: string): boolean {
  return Math.abs(a.length - b.length) <= 1 && (distance(a, b) <= 1 || isSwap(a, b))
}

/** Whether one short word stands in place of another. */
function changesShortWord(written: string, meant: string): boolean {
  const [ours, theirs] = [written.toLowerCase().split(/[\W_]/), meant.toLowerCase().split(/[\W_]/)]
  return ours.some(
    (word, at) => word.length < SHORTEST_WORD && word !== theirs[at] && word.length === theirs[at]?.length,
  )
}

/** Whether `written` can only be `meant`: it differs in case, in separators or by one letter, and is as close to no other. */
export function isSlip(written: string, meant: string, known: Iterable<string> = []): boolean {
  const [a, b] = [lettersOf(written), lettersOf(meant)]
  const digitsOf = (text: string): string => text.match(/-?\d+/g)?.join() ?? ''
  if (digitsOf(written.replaceAll('_', '-')) !== digitsOf(meant.replaceAll('_', '-'))) return false
  const rivals = [...known].filter(other => other !== meant).map(lettersOf)
  if (a === b) return !rivals.includes(a)
  if (b.length < SHORTEST_WORD || !isOneEditApart(a, b) || changesShortWord(written, meant)) return false
  if (PROTOCOL.test(a) && (a === `${b}s` || b === `${a}s`)) return false
  return !rivals.some(other => isOneEditApart(a, other))
}
