/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>()
  for (const item of items) {
    const key = keyOf(item)
    const group = groups.get(key)
    if (group) group.push(item)
    else groups.set(key, [item])
  }
  return groups
}

/** The loops below serve every caller. As long as they meet only arrays, V8 runs them without an iterator. */
function arrayOf<Item>(items: Iterable<Item>): readonly Item[] {
  return isList(items) ? items : [...items]
}

function isList<Item>(items: Iterable<Item>): items is readonly Item[] {
  return Array.isArray(items)
}

/** `flatMap` for any iterables. It is several times faster too, which matters in what every review runs. */
export function concat<Item, Result>(items: Iterable<Item>, expand: (item: Item) => Iterable<Result>): Result[] {
  const results: Result[] = []
  for (const item of arrayOf(items)) for (const result of arrayOf(expand(item))) results.push(result)
  return results
}

/** What `convert` gives, without the `undefined`s. */
export function mapDefined<Item, Result>(items: Iterable<Item>, convert: (item: Item) => Result | undefined): Result[] {
  const results: Result[] = []
  for (const item of arrayOf(items)) {
    const result = convert(item)
    if (result !== undefined) results.push(result)
  }
  return results
}

// Up to this many, comparing in pairs is cheaper than hashing.
const FEW = 8

/** The first item of each key. */
export function distinctBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const keys = items.map(keyOf)
  if (items.length <= FEW) return items.filter((_, index) => keys.indexOf(keys[index]) === index)
  const seen = new Set()
  return items.filter((_, index) => !seen.has(keys[index]) && seen.add(keys[index]))
}

/** One empty list for all records. */
export const NONE: readonly never[] = []

/** A copy to keep in a record. An array that was filtered or pushed to has room for 16 more items. */
export function withoutSpareRoom<Item>(items: readonly Item[]): readonly Item[] {
  return items.length > 0 ? items.slice() : NONE
}

export function distinct<Item>(items: readonly Item[]): Item[] {
  return distinctBy(items, item => item)
}

/** The first item of each key, then the second of each, and so on. */
export function inTurns<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const turns: Item[][] = []
  for (const group of groupBy(items, keyOf).values()) group.forEach((item, turn) => (turns[turn] ??= []).push(item))
  return concat(turns, turn => turn)
}

/** How many items at the start of a list pass a test that no later one passes. */
export function countLeading<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    const item = items[middle]
    if (item !== undefined && passes(item)) low = middle + 1
    else high = middle
  }
  return low
}

/** Those of a sorted list of texts that start with a prefix. */
export function startingWith(sorted: readonly string[], prefix: string): string[] {
  return sorted.slice(
    countLeading(sorted, text => text < prefix),
    countLeading(sorted, text => text < prefix || text.startsWith(prefix)),
  )
}

/** The first few items of each key, in their order. */
export function firstFewBy<Item>(
  items: readonly Item[],
  most: number,
  keyOf: (item: Item) => unknown,
): readonly Item[] {
  if (items.length <= most) return items
  const counts = new Map<unknown, number>()
  return items.filter(item => {
    const key = keyOf(item)
    const count = counts.get(key) ?? 0
    counts.set(key, count + 1)
    return count < most
  })
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function sumOf<Item>(items: readonly Item[], count: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + count(item), 0)
}

/** For sorting: the first place that differs decides, and the lower number or the shorter list comes first. */
export function compareRanks(a: readonly number[], b: readonly number[]): number {
  return a.map((rank, index) => rank - (b[index] ?? rank)).find(Boolean) ?? a.length - b.length
}

/** Whether all hold. Undefined where that rests on one that cannot be told. */
export function allHold(results: readonly (boolean | undefined)[]): boolean | undefined {
  return results.includes(false) ? false : results.includes(undefined) ? undefined : true
}

export function anyHolds(results: readonly (boolean | undefined)[]): boolean | undefined {
  return results.includes(true) || (results.includes(undefined) ? undefined : false)
}
