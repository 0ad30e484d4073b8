import { createHash } from 'node:crypto'

/** A list that holds each value once, so that 10,000 routes can share their sentences. */
export class Pool<Value> {
  readonly values: Value[] = []
  readonly #positions = new Map<string, number>()

  add(value: Value): number {
    const key = JSON.stringify(value)
    const position = this.#positions.get(key) ?? this.values.push(value) - 1
    this.#positions.set(key, position)
    return position
  }
}

/** A short name for a link. */
export function idOf(...parts: readonly (string | undefined)[]): string {
  return createHash('sha256').update(parts.join('\n')).digest('hex').slice(0, 10)
}
