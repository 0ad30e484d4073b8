import { createHash } from 'node:crypto'

/** Choices that depend only on the seed and a label, so that a small cluster is the start of a large one. */
export function dice(seed: number, label: string) {
  const bytes = createHash('sha512').update(`${seed} ${label}`).digest()
  let used = 0
  const fraction = () => bytes.readUInt32BE(4 * used++) / 2 ** 32
  return {
    below: (limit: number) => Math.floor(fraction() * limit),
    chance: (share: number) => fraction() < share,
    /** One of the items, whose shares add up to 1. */
    pick<Item extends { share: number }>(items: readonly Item[]): Item {
      let left = fraction()
      return items.find(({ share }) => (left -= share) < 0) ?? items[0]
    },
    uuid: () => bytes.toString('hex', 48).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
  }
}
