import type { BoundIngress } from './controller.js'
import {
  isWorkload,
  type ConfigMap,
  type Ingress,
  type Node,
  type Pod,
  type Resource,
  type Service,
  type Workload,
} from './resources.js'

/** A stored object as indexes see it: an Ingress comes with its controller. */
export type Indexed = Exclude<Resource, Ingress> | BoundIngress

export function resourceOf(indexed: Indexed): Resource {
  return 'ingress' in indexed ? indexed.ingress : indexed
}

/** The rows that each kind contributes. They must depend on the record alone: removal computes them again. */
export interface RowSources<Row> {
  ingress?(bound: BoundIngress): Iterable<Row>
  service?(service: Service): Iterable<Row>
  workload?(workload: Workload): Iterable<Row>
  pod?(pod: Pod): Iterable<Row>
  node?(node: Node): Iterable<Row>
  configMap?(configMap: ConfigMap): Iterable<Row>
}

export function rowsOf<Row>(sources: RowSources<Row>, indexed: Indexed): Iterable<Row> | undefined {
  if ('ingress' in indexed) return sources.ingress?.(indexed)
  if (isWorkload(indexed)) return sources.workload?.(indexed)
  if (indexed.kind === 'Service') return sources.service?.(indexed)
  if (indexed.kind === 'Pod') return sources.pod?.(indexed)
  if (indexed.kind === 'Node') return sources.node?.(indexed)
  return indexed.kind === 'ConfigMap' ? sources.configMap?.(indexed) : undefined
}

/** Keeps the rows of one index in step with one store. */
export interface IndexWriter {
  add(indexed: Indexed): void
  remove(indexed: Indexed): void
}

export interface Indexer {
  attach(store: object): IndexWriter
}

export interface Entry<Value> {
  readonly owner: Resource
  readonly value: Value
}

type Buckets<Value> = Map<string, Entry<Value>[]>

function addEntry<Value>(buckets: Buckets<Value>, key: string, entry: Entry<Value>): void {
  const bucket = buckets.get(key)
  if (bucket) bucket.push(entry)
  else buckets.set(key, [entry])
}

function removeEntry<Value>(buckets: Buckets<Value>, key: string, owner: Resource): void {
  const bucket = buckets.get(key) ?? []
  const position = bucket.findLastIndex(entry => entry.owner === owner)
  if (position >= 0) bucket.splice(position, 1)
  if (bucket.length === 0) buckets.delete(key)
}

/** A definition that any number of stores share. Each store gets a table of its own. */
abstract class Definition<Row, Cell> implements Indexer {
  readonly #tables = new WeakMap<object, Map<string, Cell>>()

  constructor(
    private readonly name: string,
    private readonly sources: RowSources<Row> = {},
  ) {}

  protected abstract insert(table: Map<string, Cell>, row: Row, owner: Resource): void
  protected abstract erase(table: Map<string, Cell>, row: Row, owner: Resource): void

  attach(store: object): IndexWriter {
    return this.fedBy(this.sources).attach(store)
  }

  /** More rows for the same index. This is how controllers, which never import each other, meet. */
  fedBy(sources: RowSources<Row>): Indexer {
    return {
      attach: store => {
        const table = this.#tables.get(store) ?? new Map<string, Cell>()
        this.#tables.set(store, table)
        return {
          add: indexed => {
            for (const row of rowsOf(sources, indexed) ?? []) this.insert(table, row, resourceOf(indexed))
          },
          remove: indexed => {
            for (const row of rowsOf(sources, indexed) ?? []) this.erase(table, row, resourceOf(indexed))
          },
        }
      },
    }
  }

  read(store: object, key: string): Cell | undefined {
    const table = this.#tables.get(store)
    if (!table) throw new Error(`index "${this.name}" is not listed by any rule or controller`)
    return table.get(key)
  }
}

export type IndexRow<Value> = readonly [key: string, value: Value]

/** Values by key. Choose keys that few objects share. */
export class Index<Value> extends Definition<IndexRow<Value>, Entry<Value>[]> {
  protected insert(table: Buckets<Value>, [key, value]: IndexRow<Value>, owner: Resource): void {
    addEntry(table, key, { owner, value })
  }

  protected erase(table: Buckets<Value>, [key]: IndexRow<Value>, owner: Resource): void {
    removeEntry(table, key, owner)
  }
}

export type TallyRow<Value> = readonly [key: string, variant: string, value: Value]

/**
 * The distinct variants under a key that many objects share, such as the schemes of one ALB group.
 * Reading it costs the number of variants, not of objects. An object gives a variant at most once a key.
 */
export class Tally<Value> extends Definition<TallyRow<Value>, Buckets<Value>> {
  protected insert(table: Map<string, Buckets<Value>>, [key, variant, value]: TallyRow<Value>, owner: Resource): void {
    const variants = table.get(key) ?? new Map<string, Entry<Value>[]>()
    table.set(key, variants)
    addEntry(variants, variant, { owner, value })
  }

  protected erase(table: Map<string, Buckets<Value>>, [key, variant]: TallyRow<Value>, owner: Resource): void {
    const variants = table.get(key)
    if (variants) removeEntry(variants, variant, owner)
    if (variants?.size === 0) table.delete(key)
  }
}
