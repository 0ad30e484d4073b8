import { accessSync, constants, readFileSync, realpathSync, statSync } from 'node:fs'
import { parseDocument, type Document } from 'yaml'
import { encodingOf, normalText } from '../input/encoding.js'
import { STDIN } from '../input/files.js'
import type { Position } from '../input/input-error.js'
import { splitDocuments, type Piece } from '../input/split.js'
import { countLeading } from '../util/collections.js'

/** Why a patch cannot be written. The message completes "not fixed: ". */
export class Refusal extends Error {}

/** Its offsets count in the text as it is parsed: with `\n` line ends, and without byte order marks. */
export interface TextEdit {
  readonly start: number
  readonly end: number
  readonly text: string
}

export interface ParsedPiece extends Piece {
  readonly document: Document
}

function encode(text: string, encoding: string): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text)
  const bytes = Buffer.from(text, 'utf16le')
  return encoding === 'utf-16be' ? bytes.swap16() : bytes
}

/** Where the text of each line begins. */
function lineStarts(text: string): number[] {
  return Array.from(text.matchAll(/(?:^|\r\n?|\n)\uFEFF*/g), ({ index, 0: before }) => index + before.length)
}

/** A file that can be edited without a change to any other byte. */
export class SourceFile {
  readonly text: string
  readonly #encoding: string
  readonly #raw: string
  readonly #starts: readonly number[]
  readonly #rawStarts: readonly number[]
  readonly #pieces: readonly Piece[]
  readonly #documents = new Map<Piece, Document>()

  constructor(
    readonly path: string,
    readonly bytes: Buffer,
  ) {
    this.#encoding = encodingOf(bytes)
    this.#raw = new TextDecoder(this.#encoding, { ignoreBOM: true }).decode(bytes)
    if (!encode(this.#raw, this.#encoding).equals(bytes)) throw new Refusal('the file holds bytes that are not text')
    this.text = normalText(this.#raw)
    this.#starts = lineStarts(this.text)
    this.#rawStarts = lineStarts(this.#raw)
    this.#pieces = [...splitDocuments(this.text)]
  }

  isWritable(): boolean {
    try {
      accessSync(this.path, constants.W_OK)
      // Root may write to any file, but should not.
      return (statSync(this.path).mode & 0o222) !== 0
    } catch {
      return false
    }
  }

  offsetOf({ line, column, source }: Position): number {
    const start = this.#starts[line - 1]
    if (start === undefined || !this.text.startsWith(source, start))
      throw new Refusal('the file has changed since it was read')
    return start + column - 1
  }

  placeOf(offset: number): Pick<Position, 'line' | 'column'> {
    const line = countLeading(this.#starts, start => start <= offset)
    return { line, column: offset - (this.#starts[line - 1] ?? 0) + 1 }
  }

  /** The document around an offset, with the ranges of its nodes. */
  pieceAt(offset: number): ParsedPiece {
    const piece = this.#pieces[countLeading(this.#pieces, each => each.offset <= offset) - 1] ?? { text: '', offset }
    const document = this.#documents.get(piece) ?? parseDocument(piece.text, { schema: 'failsafe', uniqueKeys: false })
    this.#documents.set(piece, document)
    return { ...piece, document }
  }

  withLineEnds(text: string): string {
    return text.replaceAll('\n', () => /\r\n?|\n/.exec(this.#raw)?.[0] ?? '\n')
  }

  #rawOffset(offset: number): number {
    const { line, column } = this.placeOf(offset)
    return (this.#rawStarts[line - 1] ?? 0) + column - 1
  }

  /** The edits must not overlap. */
  edited(edits: readonly TextEdit[]): Buffer {
    let [result, done] = ['', 0]
    for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      result += this.#raw.slice(done, this.#rawOffset(start)) + this.withLineEnds(text)
      done = this.#rawOffset(end)
    }
    return encode(result + this.#raw.slice(done), this.#encoding)
  }
}

/** Reads each file once, by whichever link it is asked for. */
export class SourceFiles {
  readonly #files = new Map<string, SourceFile>()

  open(name: string): SourceFile {
    if (name === STDIN || /^\/dev\/(stdin$|fd\/)/.test(name)) throw new Refusal('standard input cannot be edited')
    if (!statSync(name, { throwIfNoEntry: false })?.isFile()) throw new Refusal('it does not come from a file')
    const path = realpathSync(name)
    const file = this.#files.get(path) ?? new SourceFile(path, readFileSync(path))
    this.#files.set(path, file)
    return file
  }
}
