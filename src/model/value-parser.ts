/** What a bad value, or an item of it, was probably meant to be. */
export interface Correction {
  readonly written: string
  readonly meant: string
  /** Nothing else can have been meant. */
  readonly safe: boolean
}

export type Parsed<Value> =
  | { readonly ok: true; readonly value: Value }
  | { readonly ok: false; readonly problem?: string | undefined; readonly correction?: Correction | undefined }

export interface ValueParser<Value> {
  /** Completes "Use …". */
  readonly expects: string
  parse(text: string): Parsed<Value>
}
