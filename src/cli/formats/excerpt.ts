import type { Position } from '../../input/input-error.js'
import { inert } from './escape.js'

const WIDTH = 100
const LEAD = 40
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu

/** A tab's width depends on the terminal, so it would move the line against its marker. */
function shown(text: string): string {
  return inert(text.replaceAll('\t', '    '))
}

function cellsOf(text: string): number {
  return Array.from(text.replace(/\p{Mn}/gu, '').replace(WIDE, '  ')).length
}

/** Moves back from the middle of a surrogate pair. */
function boundary(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index
}

/** The line of a position, clipped around its column, and how far to indent a marker under that column. */
export function excerptOf({ source, column }: Position): { text: string; indent: number } | undefined {
  // A manifest on one line may have a private key beside the field.
  if (!source || /-----(BEGIN|END) /.test(source)) return undefined
  const at = Math.min(column - 1, source.length)
  const start = source.length <= WIDTH ? 0 : boundary(source, Math.max(0, at - LEAD))
  const end = boundary(source, start + WIDTH)
  const opening = start > 0 ? '…' : ''
  return {
    text: shown(`${opening}${source.slice(start, end)}${end < source.length ? '…' : ''}`).trimEnd(),
    indent: cellsOf(shown(opening + source.slice(start, at))),
  }
}
