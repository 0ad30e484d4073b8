/** One document of a file. */
export interface Piece {
  readonly text: string
  readonly offset: number
}

/** Where the JSON object that opens at `start` ends, if it does. */
function endOfObject(text: string, start: number): number | undefined {
  let depth = 0
  let quoted = false
  for (let at = start; at < text.length; at++) {
    const character = text[at]
    if (character === '"') quoted = !quoted
    else if (quoted) at += character === '\\' ? 1 : 0
    else if (character === '{') depth++
    else if (character === '}' && --depth === 0) return at + 1
  }
  return undefined
}

function* splitJsonStream({ text, offset }: Piece): Iterable<Piece> {
  const opening = /\s*(?=\{\s*["}])/y
  let done = 0
  while (opening.test(text)) {
    const start = opening.lastIndex
    const end = endOfObject(text, start)
    if (end === undefined) break
    yield { text: text.slice(start, end), offset: offset + start }
    done = opening.lastIndex = end
  }
  yield { text: text.slice(done), offset: offset + done }
}

/** kubectl cuts at each `---` line before it parses, and reads nothing between a `...` line and the next cut. */
export function* splitDocuments(text: string): Iterable<Piece> {
  const piece = (start: number, end?: number): Iterable<Piece> => {
    const whole = text.slice(start, end)
    const stop = whole.search(/\n\.\.\.(\s|$)/)
    return splitJsonStream({ text: stop < 0 ? whole : whole.slice(0, stop + 1), offset: start })
  }
  let start = 0
  for (const { index, 0: separator, 1: rest } of text.matchAll(/(?<![^\n])---[ \t]*([^\n]*)/g)) {
    yield* piece(start, index)
    // A separator with more on its line stays in the document, which is then refused.
    start = !rest || rest.startsWith('#') ? index + separator.length : index
  }
  yield* piece(start)
}
