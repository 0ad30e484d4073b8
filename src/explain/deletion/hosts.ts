import type { RouteSet } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { wildcardsAbove } from '../../toolkit/routing/hosts.js'
import { concat, distinct, groupBy, NONE } from '../../util/collections.js'

const ANY_HOST = ''
const PLAIN_HOST = /^(\*\.)?[\w.-]+$/

/** The names for which an object may take requests. A pattern that is more than a wildcard may take any. */
export function hostsOf(set: RouteSet, cluster: ClusterView): string[] {
  const aliases = (set.aliases?.(cluster) ?? NONE).map(({ pattern }) => (PLAIN_HOST.test(pattern) ? pattern : ANY_HOST))
  return distinct([...set.routes.map(({ host }) => host), ...aliases])
}

/** Finds the few items that can bear on a host, so that a request does not cost the whole cluster. */
export class ByHost<Item> {
  readonly #rows: Map<string, { item: Item }[]>

  constructor(items: Iterable<Item>, hostsOfItem: (item: Item) => readonly string[]) {
    const rows = concat(items, item => hostsOfItem(item).map(host => ({ host, item })))
    this.#rows = groupBy(rows, ({ host }) => host)
  }

  #rowsFor(host: string): (readonly { item: Item }[])[] {
    return distinct([host, ...wildcardsAbove(host), ANY_HOST]).map(name => this.#rows.get(name) ?? NONE)
  }

  near(host: string): Item[] {
    return distinct(concat(this.#rowsFor(host), rows => rows.map(({ item }) => item)))
  }

  countNear(host: string): number {
    return this.#rowsFor(host).reduce((sum, { length }) => sum + length, 0)
  }
}
