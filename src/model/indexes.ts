import { countLeading, startingWith } from '../util/collections.js'
import { addEntry, compact, entriesIn, removeEntry, valuesIn, type Bucket, type Entry } from './buckets.js'
import { resourceOf, type Hook, type Indexables, type Indexed, type ResourceKind } from './kind.js'
import type { Resource } from './resource.js'
import type { RouteSet } from './route.js'

type SourcesByHook<Row> = { readonly [H in Hook]?: (subject: Indexables[H]) => Iterable<Row> }

/** The rows that each kind contributes. They must depend on the subject alone: removal computes them again. */
export interface RowSources<Row> extends SourcesByHook<Row> {
  /** For every kind that has routes and no source of its own here. */
  readonly routes?: (routes: RouteSet) => Iterable<Row>
}

/** The function that gives the rows of one kind. Undefined if the kind gives none. */
export function sourceFor<Row, H extends Hook>(
  sources: RowSources<Row>,
  kind: ResourceKind<Resource, H>,
): ((subject: Indexables[H]) => Iterable<Row>) | undefined {
  const byHook: SourcesByHook<Row> = sources
  const { routes } = sources
  const routesOf = kind.routesOf?.bind(kind)
  return byHook[kind.hook] ?? (routes && routesOf && (subject => routes(routesOf(subject))))
}

/** Keeps the rows of one kind in one index in step with one store. */
export interface IndexWriter {
  add(indexed: Indexed): void
  remove(indexed: Indexed): void
}

export interface Indexer {
  /** Undefined if the kind gives the index no rows. */
  attach(store: object, kind: ResourceKind): IndexWriter | undefined
}

/** A definition that any number of stores share. Each store gets a table of its own. */
abstract class Definition<Row, Cell> implements Indexer {
  readonly #tables = new WeakMap<object, Map<string, Cell>>()
  /** A process nearly always has one store, so most lookups skip the WeakMap. */
  #latest: { readonly store: object; readonly table: Map<string, Cell> } | undefined

  constructor(
    private readonly name: string,
    private readonly sources: RowSources<Row> = {},
  ) {}

  protected abstract insert(table: Map<string, Cell>, row: Row, owner: Resource): void
  protected abstract erase(table: Map<string, Cell>, row: Row, owner: Resource): void

  attach(store: object, kind: ResourceKind): IndexWriter | undefined {
    return this.fedBy(this.sources).attach(store, kind)
  }

  /** More rows for the same index. This is how plugins, which never import each other, meet. */
  fedBy(sources: RowSources<Row>): Indexer {
    return {
      attach: (store, kind) => {
        const table = this.#tables.get(store) ?? new Map<string, Cell>()
        this.#tables.set(store, table)
        const rowsOf = sourceFor(sources, kind)
        return (
          rowsOf && {
            add: indexed => {
              for (const row of rowsOf(indexed)) this.insert(table, row, resourceOf(indexed))
            },
            remove: indexed => {
              for (const row of rowsOf(indexed)) this.erase(table, row, resourceOf(indexed))
            },
          }
        )
      },
    }
  }

  #tableOf(store: object): Map<string, Cell> {
    const table = this.#tables.get(store)
    if (!table) throw new Error(`index "${this.name}" is not listed by any rule or plugin`)
    return table
  }

  hasRows(store: object): boolean {
    return this.#tableOf(store).size > 0
  }

  protected cell(store: object, key: string): Cell | undefined {
    if (this.#latest?.store !== store) this.#latest = { store, table: this.#tableOf(store) }
    const { table } = this.#latest
    // Many tables are empty in most clusters, and hashing a key is most of a lookup.
    return table.size === 0 ? undefined : table.get(key)
  }
}

export type IndexRow<Value> = readonly [key: string, value: Value]

/** Values by key. Choose keys that few objects share. */
export class Index<Value> extends Definition<IndexRow<Value>, Bucket<Value>> {
  values(store: object, key: string, besides: Resource | undefined): Value[] {
    return valuesIn(this.cell(store, key), besides)
  }

  size(store: object, key: string): number {
    return entriesIn(this.cell(store, key)).length
  }

  protected insert(table: Map<string, Bucket<Value>>, [key, value]: IndexRow<Value>, owner: Resource): void {
    addEntry(table, key, { owner, value })
  }

  protected erase(table: Map<string, Bucket<Value>>, [key]: IndexRow<Value>, owner: Resource): void {
    removeEntry(table, key, owner)
  }
}

export type DistinctRow<Value> = readonly [key: string, variant: string, value: Value]

/** A key's only row, or its rows by variant. */
type Variants<Value> = (Entry<Value> & { readonly variant: string }) | Map<string, Bucket<Value>>

/** The rows of one variant, but for those of the object under review. */
export class Variant<Value> {
  constructor(
    readonly variant: string,
    /** The value of one of the objects that give it. */
    readonly sample: Value,
    private readonly bucket: Bucket<Value>,
    private readonly besides: Resource | undefined,
  ) {}

  /** The values of all of them. This walks, so call it only once a conflict is found. */
  all(): Value[] {
    return valuesIn(this.bucket, this.besides)
  }

  /** How many objects give it. This walks too. */
  get count(): number {
    return this.all().length
  }
}

/**
 * The distinct variants under a key that many objects share, such as the settings of one shared load balancer.
 * Reading it costs the number of variants, not of objects. An object gives a variant at most once per key.
 */
export class DistinctIndex<Value> extends Definition<DistinctRow<Value>, Variants<Value>> {
  /** The variants of the keys that were ever read by prefix, in order. */
  readonly #sorted = new WeakMap<object, string[]>()

  /** With a prefix, only the variants that start with it, in order, and at the cost of those alone. */
  variants(store: object, key: string, besides: Resource | undefined, prefix?: string): Variant<Value>[] {
    const cell = this.cell(store, key)
    if (!(cell instanceof Map)) {
      const isWanted = cell && cell.owner !== besides && cell.variant.startsWith(prefix ?? '')
      return isWanted ? [new Variant(cell.variant, cell.value, cell, besides)] : []
    }
    const variants: Variant<Value>[] = []
    for (const variant of prefix === undefined ? cell.keys() : startingWith(this.#inOrder(cell), prefix)) {
      const bucket = cell.get(variant)
      const first = entriesIn(bucket).find(({ owner }) => owner !== besides)
      if (bucket && first) variants.push(new Variant(variant, first.value, bucket, besides))
    }
    return variants
  }

  #inOrder(cell: Map<string, Bucket<Value>>): string[] {
    const sorted = this.#sorted.get(cell) ?? [...cell.keys()].sort()
    this.#sorted.set(cell, sorted)
    return sorted
  }

  #keepInOrder(cell: Map<string, Bucket<Value>>, variant: string): void {
    const sorted = this.#sorted.get(cell)
    if (!sorted || sorted.length === cell.size) return
    const position = countLeading(sorted, other => other < variant)
    if (cell.has(variant)) sorted.splice(position, 0, variant)
    else sorted.splice(position, 1)
  }

  protected insert(
    table: Map<string, Variants<Value>>,
    [key, variant, value]: DistinctRow<Value>,
    owner: Resource,
  ): void {
    const cell = table.get(key)
    if (!cell) return void table.set(compact(key), { owner, value, variant })
    const variants = cell instanceof Map ? cell : new Map<string, Bucket<Value>>([[cell.variant, cell]])
    addEntry(variants, variant, { owner, value })
    this.#keepInOrder(variants, variant)
    table.set(key, variants)
  }

  protected erase(table: Map<string, Variants<Value>>, [key, variant]: DistinctRow<Value>, owner: Resource): void {
    const cell = table.get(key)
    if (cell instanceof Map) {
      removeEntry(cell, variant, owner)
      this.#keepInOrder(cell, variant)
    }
    if (cell instanceof Map ? cell.size === 0 : cell?.owner === owner && cell.variant === variant) table.delete(key)
  }
}
