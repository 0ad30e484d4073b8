import { identityOf, type Resource } from '../model/resource.js'
import { compareRanks, concat, distinct, groupBy, NONE } from '../util/collections.js'

/** One of the manifests that an input has for an object. Several usually stand for several environments. */
export interface Copy {
  readonly manifest: Resource
  readonly identity: string
  /** How many manifests of this object come before it. */
  readonly ordinal: number
  /** The object's place in the apply. */
  readonly turn: number
  /** Asked only where copies must be told apart. */
  file(): string
}

export type FileOf = (manifest: Resource) => string

export function copiesOf(manifests: readonly Resource[], fileOf: FileOf = () => ''): Copy[] {
  return concat([...groupBy(manifests, identityOf)].entries(), ([turn, [identity, same]]) =>
    same.map((manifest, ordinal) => ({ manifest, identity, ordinal, turn, file: () => fileOf(manifest) })),
  )
}

/** What two files can have in common. */
interface Marks {
  /** The file itself and the folders around it, the innermost first. Each starts with a slash, which no name does. */
  readonly places: readonly string[]
  readonly names: readonly string[]
}

function marksOf(copy: Copy): Marks {
  const steps = copy
    .file()
    .split(/[/\\]/)
    .filter(step => step !== '' && step !== '.')
  return {
    places: steps.map((_, depth) => `/${steps.slice(0, steps.length - depth).join('/')}`),
    names: distinct(steps.slice(0, -1)),
  }
}

/** The copies of one object, by their marks. */
class Choice<C extends Copy> {
  readonly #holders = new Map<string, Set<C>>()

  constructor(private readonly copies: readonly C[]) {
    for (const copy of copies) {
      const { places, names } = marksOf(copy)
      for (const mark of [...places, ...names])
        this.#holders.set(mark, (this.#holders.get(mark) ?? new Set<C>()).add(copy))
    }
  }

  /** The marks that some of the copies have and others lack. No other mark can decide anything. */
  get tellingMarks(): string[] {
    return [...this.#holders].filter(([, { size }]) => size < this.copies.length).map(([mark]) => mark)
  }

  /** By the longest common path, then by like-named folders, and then the later. */
  nearestTo({ places, names }: Marks): C | undefined {
    const candidates = places.map(place => this.#holders.get(place)).find(Boolean) ?? this.copies
    const named = names.flatMap(name => this.#holders.get(name) ?? [])
    let [nearest, most]: [C | undefined, number] = [undefined, 0]
    for (const copy of candidates) {
      const likeness = named.filter(holders => holders.has(copy)).length
      if (likeness >= most) [nearest, most] = [copy, likeness]
    }
    return nearest
  }
}

export function nearestCopy<C extends Copy>(candidates: readonly C[], to: Copy): C | undefined {
  return candidates.length < 2 ? candidates[0] : new Choice(candidates).nearestTo(marksOf(to))
}

/** The apply that some manifests are judged in: of each object, the copy nearest to their files. */
export interface View<C, V> {
  readonly visitors: readonly V[]
  /** By identity. It holds only until the next view is asked for. */
  readonly applied: ReadonlyMap<string, C>
  /** Where it differs from the view before. The first view lists all. */
  readonly changed: readonly C[]
}

/**
 * Gives each visitor one view, and at least one view in all. Views are sorted by the marks that decide the most, such as
 * `prod`, so that those change seldom and a step costs only what differs.
 */
export function* viewsOf<C extends Copy, V extends Copy>(
  copies: readonly C[],
  visitors: readonly V[],
): Iterable<View<C, V>> {
  const applied = new Map(copies.map(copy => [copy.identity, copy]))
  if (applied.size === copies.length || visitors.length === 0) {
    yield { visitors, applied, changed: [...applied.values()] }
    return
  }
  const choices = [...groupBy(copies, ({ identity }) => identity).values()]
    .filter(({ length }) => length > 1)
    .map(same => new Choice(same))
  const byMark = groupBy(
    concat(choices, choice => choice.tellingMarks.map(mark => ({ mark, choice }))),
    ({ mark }) => mark,
  )
  const ranked = [...byMark].sort(([, a], [, b]) => b.length - a.length)
  const rankOf = new Map(ranked.map(([mark], rank) => [mark, rank]))
  const placed = visitors.map(visitor => {
    const marks = marksOf(visitor)
    const ranks = [...marks.places, ...marks.names].flatMap(mark => rankOf.get(mark) ?? []).sort((a, b) => a - b)
    return { visitor, marks, ranks }
  })
  placed.sort((a, b) => compareRanks(a.ranks, b.ranks))

  let before: readonly number[] | undefined
  for (const alike of groupBy(placed, ({ ranks }) => ranks.join()).values()) {
    const [first] = alike
    if (!first) continue
    const { marks, ranks } = first
    const differing = [...ranks, ...(before ?? NONE)].filter(rank => ranks.includes(rank) !== before?.includes(rank))
    const open = before
      ? distinct(concat(differing, rank => ranked[rank]?.[1].map(({ choice }) => choice) ?? NONE))
      : choices
    const changed = open
      .flatMap(choice => choice.nearestTo(marks) ?? [])
      .filter(copy => applied.get(copy.identity) !== copy)
    for (const copy of changed) applied.set(copy.identity, copy)
    yield { visitors: alike.map(({ visitor }) => visitor), applied, changed: before ? changed : [...applied.values()] }
    before = ranks
  }
}
