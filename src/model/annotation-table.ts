import { annotationField } from '../util/field.js'
import { perReview } from '../util/memo.js'
import { nearest } from '../util/text.js'
import type { Metadata } from './resource.js'
import type { ValueParser } from './value-parser.js'

/** One annotation as data. A controller adds columns of its own. */
export interface AnnotationRow {
  readonly value: ValueParser<unknown>
  /** Where the controller reads it. */
  readonly on: 'Ingress' | 'Service' | 'both'
  /** Its value must be an ID, name, host or CIDR, so a placeholder in it cannot be meant. */
  readonly identifier?: true
}

/** An annotation of an object that bears the table's prefix. */
export interface Annotation<Row> {
  readonly key: string
  /** The key without the prefix. */
  readonly name: string
  readonly text: string
  readonly field: string
  /** Absent for a name that the controller does not know. */
  readonly row: Row | undefined
  /** All that the table knows. */
  readonly names: readonly string[]
}

export interface TableOptions {
  /** The reader of the values fills in `${name}` itself. */
  readonly expandsVariables?: true
  /** An add-on reads them on every object, whatever its controller or type. */
  readonly readOnAnyObject?: true
}

/** The annotations under one prefix. A row named `actions.*` stands for every name that starts with `actions.`. */
export class AnnotationTable<Row extends AnnotationRow = AnnotationRow> {
  readonly #rows: ReadonlyMap<string, Row>
  readonly names: readonly string[]
  readonly #families: readonly string[]

  /** The object's annotations under the prefix. */
  readonly read = perReview((object: Metadata) => this.readUnder(this.prefix, object))

  constructor(
    readonly prefix: string,
    rows: Readonly<Record<string, Row>>,
    readonly options: TableOptions = {},
  ) {
    this.#rows = new Map(Object.entries(rows))
    this.names = Object.keys(rows).filter(name => !name.endsWith('*'))
    this.#families = Object.keys(rows).flatMap(name => (name.endsWith('*') ? name.slice(0, -1) : []))
  }

  /** For a controller that is told to use another prefix. */
  readUnder(prefix: string, { annotations }: Metadata): readonly Annotation<Row>[] {
    const found: Annotation<Row>[] = []
    annotations.forEach((text, key) => {
      if (!key.startsWith(prefix)) return
      const name = key.slice(prefix.length)
      found.push({ key, name, text, field: annotationField(key), row: this.row(name), names: this.names })
    })
    return found
  }

  row(name: string): Row | undefined {
    const exact = this.#rows.get(name)
    if (exact) return exact
    const family = this.#families.find(start => name.startsWith(start))
    return family === undefined ? undefined : this.#rows.get(`${family}*`)
  }

  /** The known name that an unknown one is probably a misspelling of. */
  nearest(name: string): string | undefined {
    const plain = nearest(name, this.names)
    const [head = '', ...rest] = name.split('.')
    const family = rest.length > 0 ? nearest(`${head}.`, this.#families) : undefined
    return plain ?? (family && family + rest.join('.'))
  }
}
