import { inspect } from 'node:util'
import { kindIdOf } from '../model/resource.js'
import type { ClusterStore } from '../store/store.js'
import { concat, groupBy, NONE } from '../util/collections.js'
import { nearestCopy, type Copy } from './copies.js'

/** What became of the manifests of a base revision. */
export interface Succession<Old> {
  /** For a manifest of the head: the same object in the base, or the one that it renames. */
  readonly formerOf: ReadonlyMap<Copy, Old>
  /** The old name of a renamed object is among them. */
  readonly deleted: readonly Old[]
}

function liesAround(outer: Copy, inner: Copy): boolean {
  return inner.file().startsWith(outer.file().replace(/[^/]*$/, ''))
}

/** Pairs the copies of one object: by their file, and then those that moved. Returns those that are deleted. */
function pairCopies<Old extends Copy>(base: readonly Old[], head: readonly Copy[], formerOf: Map<Copy, Old>): Old[] {
  const left = new Set(base)
  const pair = (copy: Copy, former: Old | undefined): boolean => {
    if (former && left.delete(former)) formerOf.set(copy, former)
    return former !== undefined
  }
  const isPlain = base.length === 1 && head.length === 1
  const byFile = groupBy(isPlain ? NONE : base, (copy: Old) => copy.file())
  const moved = isPlain ? head : head.filter(copy => !pair(copy, byFile.get(copy.file())?.shift()))
  for (const copy of moved) pair(copy, nearestCopy([...left], copy))
  // Copies that were merged into one, or that only repeated a common one, leave nothing missing.
  return moved.length > 0 ? [] : [...left].filter(old => !head.some(copy => liesAround(copy, old)))
}

/** What an object keeps through a rename, the most telling first. */
function traitsOf({ manifest }: Copy, store: ClusterStore): string[] {
  if (!store.catalogue.isReviewed(manifest)) return []
  const kind = store.catalogue.reviewedKindOf(manifest)
  const set = kind.routesOf?.(kind.subjectOf(manifest, store))
  const spec = inspect(manifest.spec, { depth: null, sorted: true, maxArrayLength: null, maxStringLength: null })
  // Routes without a host are alike everywhere, so only their class or parent tells them apart.
  const routes = set?.routes.map(({ host, path }) => `${host || set.attachedTo} ${path?.value ?? ''}`) ?? NONE
  return [spec, ...routes].map(trait => `${kindIdOf(manifest)} ${manifest.namespace} ${trait}`)
}

/** `mayStillExist` tells a manifest that could not be read from one that is gone. */
export function successionOf<Old extends Copy>(
  base: readonly Old[],
  head: readonly Copy[],
  store: ClusterStore,
  mayStillExist: (old: Old) => boolean,
): Succession<Old> {
  const formerOf = new Map<Copy, Old>()
  const inHead = groupBy(head, ({ identity }) => identity)
  const deleted = concat(
    groupBy(base, ({ identity }) => identity),
    ([identity, copies]) => pairCopies(copies, inHead.get(identity) ?? NONE, formerOf),
  ).filter(old => !mayStillExist(old))

  const byTrait = groupBy(
    concat(deleted, old => traitsOf(old, store).map(trait => ({ trait, old }))),
    ({ trait }) => trait,
  )
  for (const copy of byTrait.size > 0 ? head.filter(copy => !formerOf.has(copy)) : NONE) {
    const alike = traitsOf(copy, store)
      .map(trait => byTrait.get(trait))
      .find(Boolean)
    const former = nearestCopy(alike?.map(({ old }) => old) ?? NONE, copy)
    if (former) formerOf.set(copy, former)
  }
  return { formerOf, deleted }
}
