/** The smallest edits of a document's text that change one entry, in the style of the text around it. */
import { isScalar, stringify, type Pair, type Scalar, type YAMLMap } from 'yaml'
import { loadYaml } from '../input/go-yaml.js'
import { NOT_LITERAL, rangeOf } from './literal.js'
import { Refusal, type TextEdit } from './source-file.js'

/** Quotes are added only where the text would be read as something else, such as `true` or `600`. */
function spelt(value: unknown, style?: Scalar.Type): string {
  if (typeof value !== 'string' || /[^ -~]/.test(value)) return JSON.stringify(value)
  if (style === 'QUOTE_SINGLE') return `'${value.replaceAll("'", "''")}'`
  const mayBePlain = style !== 'QUOTE_DOUBLE' && /^[\w/][\w./-]*$/.test(value) && loadYaml(value) === value
  return mayBePlain ? value : JSON.stringify(value)
}

export function rewriting(text: string, node: unknown, value: unknown): TextEdit {
  if (!isScalar(node) || node.source === undefined) throw new Refusal(NOT_LITERAL)
  const [start, end] = rangeOf(node)
  if (start === end) throw new Refusal(NOT_LITERAL)
  if (node.type !== 'BLOCK_FOLDED' && node.type !== 'BLOCK_LITERAL') {
    // A comma is plain text except in flow style, where the old value could not have had one.
    const staysPlain = node.type === 'PLAIN' && node.source.includes(',') && /^[a-z][\w ,./-]*\w$/i.test(String(value))
    return {
      start,
      end,
      text: staysPlain && loadYaml(String(value)) === value ? String(value) : spelt(value, node.type),
    }
  }
  const at = text.indexOf(node.source, text.indexOf('\n', start))
  if (at < 0 || at >= end || typeof value !== 'string' || `${node.source}${value}`.includes('\n'))
    throw new Refusal('the value is a block of several lines')
  return { start: at, end: at + node.source.length, text: value }
}

function lineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf('\n') + 1
}

function endOf(text: string, { key, value }: Pair): number {
  return text.slice(0, rangeOf(value ?? key)[1]).trimEnd().length
}

function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset)
  return end < 0 ? text.length : end
}

export function deleting(text: string, map: YAMLMap, pair: Pair): TextEdit {
  const index = map.items.indexOf(pair)
  const [before, after] = [map.items[index - 1], map.items[index + 1]]
  const [start] = rangeOf(pair.key)
  const line = lineStart(text, start)
  if (!map.flow && line > 0 && text.slice(line, start).trim() === '')
    return { start: line - 1, end: lineEnd(text, endOf(text, pair)), text: '' }
  if (after) return { start, end: rangeOf(after.key)[0], text: '' }
  return { start: before ? endOf(text, before) : start, end: endOf(text, pair), text: '' }
}

/** `leaving` are the entries that the same patch deletes. */
export function inserting(text: string, map: YAMLMap, key: string, value: unknown, leaving: readonly Pair[]): TextEdit {
  const [first, last] = [map.items[0], map.items.at(-1)]
  const at = first ? rangeOf(first.key)[0] : rangeOf(map)[0] + 1
  const lead = text.slice(lineStart(text, at), at)
  if (map.flow || !last) {
    const style = isScalar(first?.key) ? first.key.type : 'QUOTE_DOUBLE'
    const gap = lead.trim() === '' ? `,\n${lead}` : ', '
    const isAlone = map.items.every(pair => leaving.includes(pair))
    return { start: at, end: at, text: `${spelt(key, style)}: ${spelt(value, style)}${isAlone ? '' : gap}` }
  }
  const lines = stringify({ [key]: value }, { version: '1.1', lineWidth: 0 })
    .trimEnd()
    .split('\n')
  const end = lineEnd(text, endOf(text, last))
  return { start: end, end, text: lines.map(line => `\n${' '.repeat(lead.length)}${line}`).join('') }
}
