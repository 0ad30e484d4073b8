import fc from 'fast-check'
import t from 'tap'
import { ListSplitter } from '../../src/kube/list-splitter.js'

const awkward = fc.string({ unit: fc.constantFrom('"', '\\', '{', '}', '[', ']', ',', 'a', 'é', '😀', '\n') })
const { item } = fc.letrec(tie => ({
  item: fc.dictionary(awkward, tie('value'), { maxKeys: 3 }),
  value: fc.oneof({ maxDepth: 3 }, awkward, fc.integer(), tie('item'), fc.array(tie('value'), { maxLength: 3 })),
}))
const aList = fc.record({
  items: fc.option(fc.array(item, { maxLength: 4 })),
  metadata: fc.record({ resourceVersion: awkward, continue: awkward }),
  // Custom resources come with their keys in alphabetical order.
  itemsFirst: fc.boolean(),
  indent: fc.constantFrom(0, 2),
})

function textOf({ items, metadata, itemsFirst, indent }) {
  return Buffer.from(`${JSON.stringify(itemsFirst ? { items, metadata } : { metadata, items }, null, indent)}\n`)
}

function split(bytes, sizes) {
  const [splitter, items] = [new ListSplitter(), []]
  for (let [at, turn] = [0, 0]; at < bytes.length; turn++)
    items.push(...splitter.push(bytes.subarray(at, (at += sizes[turn % sizes.length]))))
  return { items: items.map(text => JSON.parse(text)), envelope: splitter.envelope() }
}

const chunkSizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 200 })), {
  minLength: 1,
})

t.test('a list gives its items and its metadata, wherever the chunks end', async t => {
  let itemCount = 0
  const property = fc.property(aList, chunkSizes, (list, sizes) => {
    const { items, envelope } = split(textOf(list), sizes)
    itemCount += items.length
    const read = JSON.stringify([items, JSON.parse(envelope).metadata])
    return read === JSON.stringify([list.items ?? [], list.metadata])
  })
  fc.assert(property, { seed: 1, numRuns: 1500 })
  t.ok(itemCount > 1500)
})

t.test('a list that is cut short cannot be taken for a whole one', async t => {
  const bytes = textOf({ items: [{ a: '}' }, { b: [] }], metadata: { resourceVersion: '7' }, indent: 0 })
  for (let length = 0; length < bytes.length - 1; length++)
    t.throws(() => JSON.parse(split(bytes.subarray(0, length), [5]).envelope), SyntaxError, `${length} bytes`)
})
