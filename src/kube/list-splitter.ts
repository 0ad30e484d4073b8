const [QUOTE, BACKSLASH] = [0x22, 0x5c]
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = [0x7b, 0x7d, 0x5b, 0x5d]

// The list itself, and its array.
const ITEM_DEPTH = 2

/**
 * Cuts the JSON of a list into its items as the bytes arrive, so that no page is parsed, or held, in one piece. It only
 * finds where items end: a streaming parser in JavaScript would cost many times what `JSON.parse` does.
 */
export class ListSplitter {
  #depth = 0
  #inString = false
  #escaped = false
  /** `items` is the only array at the top of a list. */
  #inItems = false
  #item: Buffer[] = []
  readonly #envelope: Buffer[] = []

  /** The texts of the items that end in this chunk. */
  push(chunk: Buffer): string[] {
    const items: string[] = []
    let start = 0
    for (let at = this.#skipString(chunk, 0); at < chunk.length; at++) {
      const byte = chunk[at]
      if (byte === QUOTE) {
        this.#inString = true
        at = this.#skipString(chunk, at + 1) - 1
      } else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
        if (this.#inItems && this.#depth === ITEM_DEPTH) start = at
        if (++this.#depth === ITEM_DEPTH && byte === OPEN_ARRAY) {
          this.#envelope.push(Buffer.from(chunk.subarray(start, at + 1)))
          this.#inItems = true
        }
      } else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) {
        this.#depth--
        if (this.#inItems && this.#depth === ITEM_DEPTH) items.push(this.#endItem(chunk.subarray(start, at + 1)))
        else if (this.#inItems && this.#depth < ITEM_DEPTH) [this.#inItems, start] = [false, at]
      }
    }
    if (!this.#inItems) this.#envelope.push(Buffer.from(chunk.subarray(start)))
    else if (this.#depth > ITEM_DEPTH) this.#item.push(chunk.subarray(start))
    return items
  }

  /** The text of the list with no items. It is no valid JSON if the list was cut short. */
  envelope(): string {
    return Buffer.concat(this.#envelope).toString()
  }

  /** The position after the string that is open, if one is. */
  #skipString(chunk: Buffer, from: number): number {
    if (!this.#inString) return from
    let at = from + Number(this.#escaped)
    while (at < chunk.length && chunk[at] !== QUOTE) at += chunk[at] === BACKSLASH ? 2 : 1
    this.#escaped = at > chunk.length
    this.#inString = at >= chunk.length
    return at + 1
  }

  #endItem(last: Buffer): string {
    return (this.#item.length === 0 ? last : Buffer.concat([...this.#item.splice(0), last])).toString()
  }
}
