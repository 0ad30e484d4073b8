/** The fields of a value as custom rules read it. Expressions are checked against it, and specs are completed by it. */
export interface Shape {
  /** `string`, `int`, `bool`, `list` and CEL's other names; `object` for a map with fixed keys; `dyn` for anything. */
  readonly type: string
  /** The items of a list, or the values of a map. */
  readonly of?: Shape
  readonly fields?: Readonly<Record<string, Shape>>
  /** It may have more fields than are listed. */
  readonly isOpen?: boolean
  /** What the API server writes where the field is absent. */
  readonly byDefault?: unknown
  /** Why no rule may read the field, as a clause. */
  readonly withheld?: string
}

/** How a kind's `spec` is made the same in a file as behind an API server. */
export interface SpecShape<R> {
  readonly shape: Shape
  /** The server drops fields that are "", 0 or an empty list or map, as it does for its own kinds. */
  readonly dropsEmpty?: true
  /** The fields whose defaults rest on other fields or objects. They replace the manifest's. */
  derived?(record: R, spec: Readonly<Record<string, unknown>>): Readonly<Record<string, unknown>>
}

export const STRING: Shape = { type: 'string' }
export const INT: Shape = { type: 'int' }
export const BOOL: Shape = { type: 'bool' }
export const DYN: Shape = { type: 'dyn' }
export const STRINGS = many(STRING)
export const STRING_MAP: Shape = { type: 'map', of: STRING }

export function many(of: Shape): Shape {
  return { type: 'list', of }
}

export function having(fields: Readonly<Record<string, Shape>>): Shape {
  return { type: 'object', fields }
}

export function orElse(shape: Shape, byDefault: unknown): Shape {
  return { ...shape, byDefault }
}

export function withheld(because: string): Shape {
  return { ...DYN, withheld: because }
}

export function fieldShape({ fields }: Shape, name: string): Shape | undefined {
  return fields && Object.hasOwn(fields, name) ? fields[name] : undefined
}
