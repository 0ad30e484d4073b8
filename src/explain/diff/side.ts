import { isDeepStrictEqual } from 'node:util'
import { asWritten } from '../../engine/server-defaults.js'
import { isIngress, type Ingress } from '../../model/records.js'
import { identityOf, type Resource } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import type { ClusterStore } from '../../store/store.js'
import { distinct } from '../../util/collections.js'
import { compareText } from '../../util/text.js'
import { ClusterSnapshot } from '../snapshot.js'
import { standInForGateways } from './stand-ins.js'

/** The cluster before a change, or after it. */
export interface Side {
  readonly snapshot: ClusterSnapshot
  readonly cluster: ClusterView
  /** The identities of what the change deletes. These are missing, also where their kind is not wholly visible. */
  readonly deleted: ReadonlySet<string>
}

export type Pair<Item> = Readonly<Record<'before' | 'after', Item>>

export function both<Item, Result>({ before, after }: Pair<Item>, convert: (item: Item) => Result): Pair<Result> {
  return { before: convert(before), after: convert(after) }
}

/** In the order of their names, so that the order of files decides no contest. An update keeps its object's age. */
function apply(manifests: readonly Resource[], store: ClusterStore, firstTurn: number, ages: ClusterStore): void {
  const { catalogue } = store
  for (const manifest of manifests) if (!catalogue.isReviewed(manifest)) store.put(manifest)
  const sorted = manifests.toSorted((a, b) => compareText(identityOf(a), identityOf(b)))
  for (const [turn, manifest] of sorted.entries()) {
    if (!catalogue.isReviewed(manifest)) continue
    const found = ages.find(identityOf(manifest))
    // A dump of a cluster brings its own ages.
    const stored = catalogue.isReviewed(found) ? found : manifest.createdAt > 0 ? manifest : undefined
    const written = asWritten(manifest, { stored: undefined, mutation: 'if-visible' }, store, firstTurn + turn)
    store.put(stored ? { ...written, createdAt: stored.createdAt } : written)
  }
}

function sideOf(store: ClusterStore, other: ClusterStore, deleted: ReadonlySet<string>): Side {
  const ingressesOf = (found: ClusterStore): Ingress[] => [...found.resources()].filter(isIngress)
  if (!store.knows('IngressClass')) store.inferControllersFrom(ingressesOf(store), ingressesOf(other))
  standInForGateways(store, deleted)
  const snapshot = new ClusterSnapshot(store)
  return { snapshot, cluster: snapshot.around(), deleted }
}

/** Each side's manifests on top of the state, which is left as it is. What only `before` has is deleted in `after`. */
export function sidesOf(state: ClusterStore, manifests: Pair<readonly Resource[]>): Pair<Side> {
  const [before, after] = [state.copy(), state.copy()]
  const kept = new Set(manifests.after.map(identityOf))
  const deleted = new Set(manifests.before.map(identityOf).filter(identity => !kept.has(identity)))
  apply(manifests.before, before, 0, before)
  for (const identity of deleted) after.delete(identity)
  apply(manifests.after, after, manifests.before.length, before)
  return { before: sideOf(before, after, new Set()), after: sideOf(after, before, deleted) }
}

function essenceOf(resource: Resource | undefined): object | undefined {
  return resource && { ...resource, uid: undefined, addresses: undefined, mutation: undefined }
}

/** Each object that differs, in both versions. */
export function changedObjects(sides: Pair<Side>): Pair<Resource | undefined>[] {
  const stores = both(sides, ({ snapshot }) => snapshot.store)
  return distinct([...stores.before.resources(), ...stores.after.resources()].map(identityOf))
    .map(identity => both(stores, store => store.find(identity)))
    .filter(({ before, after }) => before !== after && !isDeepStrictEqual(essenceOf(before), essenceOf(after)))
}
