import { isUtf8 } from 'node:buffer'

/** PowerShell's `>` writes UTF-16. Without a byte order mark, the zero half of the first character gives it away. */
export function encodingOf(bytes: Buffer): string {
  const mark = bytes.subarray(0, 2).toString('hex')
  if (mark === 'feff' || bytes[0] === 0) return 'utf-16be'
  return mark === 'fffe' || bytes[1] === 0 ? 'utf-16le' : 'utf-8'
}

/** One kind of line end, and none of the byte order marks that joining files leaves at the start of a line. */
export function normalText(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/^\uFEFF+/gm, '')
}

export interface DecodedText {
  readonly text: string
  /** The first line with bytes that are not UTF-8. */
  readonly garbledLine?: number
}

export function decodeText(bytes: Buffer): DecodedText {
  const encoding = encodingOf(bytes)
  const text = normalText(new TextDecoder(encoding).decode(bytes))
  if (encoding !== 'utf-8' || isUtf8(bytes)) return { text }
  return { text, garbledLine: text.slice(0, text.indexOf('\uFFFD')).split('\n').length }
}

export const NOT_UTF8 = 'the text is not UTF-8; save the file as UTF-8'
