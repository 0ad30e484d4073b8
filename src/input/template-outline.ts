/** Finds the line of a Go template that most likely wrote a field. A template is no YAML, so only its indentation is read. */
import { isMapping, sumOf } from '../util/collections.js'

/** A document, a key or a list item. */
export interface Entry {
  readonly offset: number
  readonly indent: number
  readonly key: string
  /** What follows the key on its line. */
  readonly text: string
  readonly children: Entry[]
}

/** Stands for each character of a `{{ ... }}`. */
const ACTION = '\0'
const ITEM = '-'
const KEY = /^(?:"([^"]*)"|'([^']*)'|([^\s"'#:][^\s]*?)) *:(?:\s|$|(?=\0))/

function masked(template: string): string {
  return template.replace(/\{\{-? *\/\*[^]*?(?:\*\/ *-?\}\}|$)|\{\{[^]*?(?:\}\}|$)/g, action =>
    action.replace(/[^\n]/g, /^\{\{-? *\/\*/.test(action) ? ' ' : ACTION),
  )
}

function scalarOf(text: string): string {
  return text
    .replace(/(^|\s)#.*/, '')
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2')
}

/** The documents of a template. Both branches of an `if` are in it, so a key may come twice. */
export function outlineOf(template: string): Entry[] {
  const documents: Entry[] = []
  let open: Entry[] = []
  const add = (offset: number, indent: number, key: string, text: string): void => {
    // The items of a list may stand as far left as its key.
    const holds = (parent: Entry): boolean =>
      parent.indent < indent || (parent.indent === indent && key === ITEM && parent.key !== ITEM)
    open.length = open.findLastIndex(holds) + 1
    const entry = { offset, indent, key, text: scalarOf(text), children: [] }
    open.at(-1)?.children.push(entry)
    open.push(entry)
  }
  for (const { index, 0: line } of masked(template).matchAll(/[^\n]+/g)) {
    let indent = line.search(/\S/)
    if (line.startsWith('---')) open = []
    if (line.startsWith('---') || indent < 0 || line[indent] === '#') continue
    if (open.length === 0) {
      open = [{ offset: index + indent, indent: -1, key: '', text: '', children: [] }]
      documents.push(...open)
    }
    const dash = /^-(?: +|$)/.exec(line.slice(indent))?.[0]
    if (dash) add(index + indent, indent, ITEM, line.slice(indent + dash.length))
    indent += dash?.length ?? 0
    const key = KEY.exec(line.slice(indent))
    if (key) add(index + indent, indent, key[1] ?? key[2] ?? key[3] ?? '', line.slice(indent + key[0].length))
  }
  return documents
}

/** Positive if the text can give the value, and the more so the more of it is written out. */
function fitOfText(text: string, value: string): number {
  if (!text.includes(ACTION)) return text === value ? 2 : -2
  const parts = text.split(/\0+/)
  let at = 0
  for (const part of parts) {
    const found = value.indexOf(part, at)
    if (found < 0) return -2
    at = found + part.length
  }
  return 1 + parts.join('').length / (value.length + 1)
}

function fit({ text, children }: Entry, value: unknown): number {
  if (Array.isArray(value))
    return sumOf(children, child => value.reduce((best: number, item) => Math.max(best, fit(child, item)), 0))
  if (isMapping(value))
    return sumOf(children, child => (Object.hasOwn(value, child.key) ? fit(child, value[child.key]) : -0.1))
  const isScalar = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
  return isScalar ? fitOfText(text, String(value)) : 0
}

interface Match {
  readonly offset: number
  /** How many steps the template has. */
  readonly depth: number
  readonly fit: number
}

/** Of equally good entries, the one at `preferred` wins, and else the first. */
function bestMatch(
  entries: readonly Entry[],
  value: unknown,
  steps: readonly string[],
  preferred = 0,
): Match | undefined {
  let best: Match | undefined
  for (const [index, entry] of entries.entries()) {
    const below = matchBelow(entry, value, steps)
    const match = { offset: below?.offset ?? entry.offset, depth: (below?.depth ?? 0) + 1, fit: fit(entry, value) }
    const lead = best ? match.fit - best.fit || match.depth - best.depth : 1
    if (lead > 0 || (lead === 0 && index === preferred)) best = match
  }
  return best
}

function matchBelow({ children }: Entry, value: unknown, [step, ...rest]: readonly string[]): Match | undefined {
  if (step === undefined) return undefined
  const withKey = (wanted: string): Entry[] => children.filter(({ key }) => key === wanted)
  if (Array.isArray(value)) return bestMatch(withKey(ITEM), value[Number(step)], rest, Number(step))
  return bestMatch(withKey(step), isMapping(value) ? value[step] : undefined, rest)
}

/** The offset of the field's own key, or else of the nearest key around it. `value` is the rendered document. */
export function offsetInTemplate(documents: readonly Entry[], value: unknown, steps: readonly string[]): number {
  const kind = isMapping(value) ? value.kind : undefined
  const kindsOf = ({ children }: Entry): Entry[] => children.filter(({ key }) => key === 'kind')
  const ofKind = documents.filter(document => kindsOf(document).some(entry => fit(entry, kind) > 0))
  // A document with no kind of its own includes another template. The last one follows the `if` that opens a file.
  const candidates = ofKind.length > 0 ? ofKind : documents.filter(document => kindsOf(document).length === 0).slice(-1)
  return bestMatch(candidates, value, steps)?.offset ?? 0
}
