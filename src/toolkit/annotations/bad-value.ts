import type { Patch } from '../../model/finding.js'
import type { Correction, Parsed, ValueParser } from '../../model/value-parser.js'
import { isSlip } from '../../util/slips.js'
import { quote } from '../../util/text.js'
import { replacing } from '../patches.js'

export interface BadValue {
  /** `scheme "public" is not valid`, with the cause where the parser gives one. No full stop. */
  readonly complaint: string
  readonly fix: string
  /** The patch for the annotation that holds the value, if what was meant can be told. */
  readonly patchAt: (field: string) => Patch | undefined
}

type Mended = Omit<Correction, 'written'>

// Each costs another parse of the whole value.
const MOST_CORRECTIONS = 4
const BOOLEANS = [
  ['true', /^(?:y|yes|on|enabled?)$/i],
  ['false', /^(?:n|no|off|disabled?)$/i],
] as const

/** What a text may stand for under any grammar. The parser has the last word. */
function* readingsOf(text: string, parser: ValueParser<unknown>): Iterable<Mended> {
  for (const [meant, synonyms] of BOOLEANS) {
    const safe = isSlip(text, meant)
    if (safe || synonyms.test(text)) yield { meant, safe }
  }
  const [, amount, unit = '', bytes] = /^(\d+) ?([kmg])(i|i?b)$/i.exec(text) ?? []
  // Only a size takes a k. `Mb` may be megabits.
  if (amount && parser.parse(`${amount}k`).ok)
    yield { meant: amount + unit.toLowerCase(), safe: bytes !== 'b' || unit === unit.toLowerCase() }
  for (const meant of [text.trim(), text.toLowerCase(), text.toUpperCase()]) yield { meant, safe: false }
}

function corrected(text: string, { written, meant }: Correction): string {
  return text === written
    ? meant
    : text
        .split(/([\s,;]+)/)
        .map(piece => (piece === written ? meant : piece))
        .join('')
}

function mended(text: string, parser: ValueParser<unknown>): Mended | undefined {
  let [meant, safe] = [text, true]
  for (let round = 0; round <= MOST_CORRECTIONS; round++) {
    const parsed = parser.parse(meant)
    if (parsed.ok) return { meant, safe }
    if (!parsed.correction) break
    meant = corrected(meant, parsed.correction)
    safe &&= parsed.correction.safe
  }
  return [...readingsOf(text, parser)].find(reading => reading.meant !== '' && parser.parse(reading.meant).ok)
}

/** Nothing, for a good value. */
export function badValue(name: string, text: string, parser: ValueParser<unknown>): BadValue | undefined {
  const parsed: Parsed<unknown> = parser.parse(text)
  if (parsed.ok) return undefined
  return {
    complaint: `${name} ${quote(text)} is not valid${parsed.problem ? `: ${parsed.problem}` : ''}`,
    fix: `${parsed.correction ? `Did you mean ${quote(parsed.correction.meant)}? ` : ''}Use ${parser.expects}.`,
    patchAt: field => {
      const found = mended(text, parser)
      return found && { ops: [replacing(field, text, found.meant)], safe: found.safe }
    },
  }
}
