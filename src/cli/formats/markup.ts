import { clip } from '../../util/text.js'
import { inert } from './escape.js'

// Markdown for a comment on GitHub. Users' text must pass through `code` or `prose`.

/** GitHub takes 65,536 characters. Bytes are counted, and a bot has room for a line of its own. */
const MOST_BYTES = 65_000
/** For a section's heading, its fold and the count of what was cut. */
const FRAME_BYTES = 300
/** So that one odd value cannot fill the comment. */
const LONGEST_TEXT = 1500
/** Each section gets this many items before any gets more. */
const FAIR_SHARE = 3

function span(text: string): string {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length))
  const fence = '`'.repeat(longestRun + 1)
  const padding = /^[` ]|[` ]$/.test(text) ? ' ' : ''
  return `${fence}${padding}${text}${padding}${fence}`
}

/** A name, a path or a value. */
export function code(text: string): string {
  return span(clip(inert(text), LONGEST_TEXT) || ' ')
}

const TOKEN = /(?:"[^"]*"|\S)+/g
const PUNCTUATED = /^(\(?)(.+?)([).,;:?]*)$/
// Seven hexadecimal digits would link to a commit, and `GH-1` to an issue.
const PLAIN_WORD = /^(?!.*[\da-f]{7})(?:\p{L}+(?:['-]\p{L}+)*|\d+)$/iu

/**
 * Sentences that hold users' text. GitHub finds mentions and links after it has removed backslashes, and spares only
 * code. So whatever is not a plain word becomes code.
 */
export function prose(text: string): string {
  return clip(inert(text), LONGEST_TEXT)
    .trim()
    .replace(TOKEN, (token: string, offset: number) => {
      if (offset === 0 && /^\d+[.)]$/.test(token)) return span(token)
      const [, opening = '', word = '', closing = ''] = PUNCTUATED.exec(token) ?? []
      return PLAIN_WORD.test(word) ? token : `${opening}${span(word)}${closing}`
    })
}

/** The lines are Markdown already. */
export function listItem(lines: readonly string[]): string {
  return `- ${lines.join('\\\n  ')}`
}

/** The cells are Markdown already. A bar ends a cell even inside code. */
export function table(headings: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  return [headings, headings.map(() => '---'), ...rows]
    .map(cells => `| ${cells.map(cell => String(cell).replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n')
}

export interface Section {
  /** Markdown, for a heading. */
  readonly title: string
  /** From `listItem`. */
  readonly items: readonly string[]
  /** How many are shown before the fold. */
  readonly open: number
}

function sizeOf(text: string): number {
  return Buffer.byteLength(text) + 1
}

/** How many items of each section fit. Earlier sections come first. */
function fittingCounts(sections: readonly Section[], room: number): number[] {
  const counts = sections.map(() => 0)
  for (const most of [FAIR_SHARE, Infinity]) {
    for (const [index, { title, items }] of sections.entries()) {
      let count = counts[index] ?? 0
      for (const item of items.slice(count, most)) {
        const size = sizeOf(item) + (count === 0 ? sizeOf(title) + FRAME_BYTES : 0)
        if (size > room) break
        room -= size
        count++
      }
      counts[index] = count
    }
  }
  return counts
}

function sectionBlocks({ title, items, open }: Section, count: number): string[] {
  if (count === 0) return []
  const [shown, folded] = [items.slice(0, Math.min(open, count)), items.slice(open, count)]
  const label = shown.length > 0 ? `${folded.length} more` : `Show ${folded.length}`
  return [
    `#### ${title} (${items.length})`,
    ...(shown.length > 0 ? [shown.join('\n')] : []),
    ...(folded.length > 0 ? [`<details><summary>${label}</summary>`, folded.join('\n'), '</details>'] : []),
    ...(count < items.length ? [`${items.length - count} more did not fit.`] : []),
  ]
}

/**
 * A whole comment, which counts what did not fit. `name` goes into the marker by which a bot finds its earlier comment.
 * The blocks of `opening` are never cut, so they must be short.
 */
export function comment(name: string, opening: readonly string[], sections: readonly Section[]): string {
  const head = [`<!-- ${name} -->`, ...opening].join('\n\n')
  const counts = fittingCounts(sections, MOST_BYTES - sizeOf(head) - FRAME_BYTES)
  const cut = sections.reduce((sum, { items }, index) => sum + items.length - (counts[index] ?? 0), 0)
  const blocks = [
    head,
    ...sections.flatMap((section, index) => sectionBlocks(section, counts[index] ?? 0)),
    ...(cut > 0 ? [`**Cut to the size of a comment: ${cut} not shown.** \`--format json\` lists all.`] : []),
  ]
  return `${blocks.join('\n\n')}\n`
}
