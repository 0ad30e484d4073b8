export interface Position {
  readonly file: string
  /** Both count from 1. */
  readonly line: number
  readonly column: number
  /** The text of that line. */
  readonly source: string
  /** The line only yields the field when it is rendered, so it is never edited. */
  readonly isTemplate?: true
}

/** Input that cannot be read, with its place. */
export class InputError extends Error {
  constructor(
    readonly file: string,
    readonly line: number | undefined,
    readonly reason: string,
  ) {
    super(`${file}${line === undefined ? '' : `:${line}`}: ${reason}`)
  }
}
