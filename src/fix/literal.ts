/** Finds the YAML node that spells out a field. */
import { isAlias, isMap, isNode, isScalar, isSeq, visit, type Document, type Pair, type YAMLMap } from 'yaml'
import { perRecord } from '../util/memo.js'
import { Refusal } from './source-file.js'

export const NOT_LITERAL = 'the line does not spell the field out, so it comes from an alias, a variable or a build'
const SHARED = 'other fields repeat it through a YAML anchor'

/** A map, and the way to it from the root of its document. */
export interface Holder {
  readonly map: YAMLMap
  readonly steps: readonly string[]
}

export interface Entry extends Holder {
  readonly pair: Pair
}

export function rangeOf(node: unknown): readonly [start: number, end: number] {
  if (!isNode(node) || !node.range) throw new Refusal(NOT_LITERAL)
  return [node.range[0], node.range[1]]
}

export function keyOf({ key }: Pair): string | undefined {
  return isScalar(key) ? String(key.value) : undefined
}

const aliasedNames = perRecord((document: Document) => {
  const names = new Set<string>()
  visit(document, { Alias: (_, { source }) => void names.add(source) })
  return names
})

export function refuseShared(node: unknown, document: Document): void {
  if (isNode(node) && !isAlias(node) && node.anchor && aliasedNames(document).has(node.anchor))
    throw new Refusal(SHARED)
}

function holds(node: unknown, offset: number): boolean {
  return isNode(node) && !!node.range && node.range[0] <= offset && offset < node.range[1]
}

/** The innermost map around an offset. */
export function mapAt(document: Document, offset: number): Holder {
  let [node, steps]: [unknown, string[]] = [document.contents, []]
  let found: Holder | undefined
  while (document.errors.length === 0 && (isMap(node) || isSeq(node))) {
    refuseShared(node, document)
    if (isMap(node)) {
      found = { map: node, steps }
      const pair: Pair | undefined = node.items.find(({ value }) => holds(value, offset))
      ;[node, steps] = [pair?.value, [...steps, (pair && keyOf(pair)) ?? '']]
    } else {
      const index = node.items.findIndex(item => holds(item, offset))
      ;[node, steps] = [node.items[index], [...steps, String(index)]]
    }
  }
  if (!found) throw new Refusal(document.errors.length > 0 ? 'the document is not strictly valid YAML' : NOT_LITERAL)
  return found
}

/** The entry whose key starts at an offset, and is one of `names`. */
export function entryAt(document: Document, offset: number, ...names: readonly string[]): Entry {
  const holder = mapAt(document, offset)
  const pair = holder.map.items.find(({ key }) => isNode(key) && key.range?.[0] === offset)
  const name = pair && keyOf(pair)
  if (!pair || name === undefined || !names.includes(name)) throw new Refusal(NOT_LITERAL)
  if (holder.map.items.some(other => other !== pair && keyOf(other) === name))
    throw new Refusal('the key is written twice')
  return { ...holder, pair }
}
