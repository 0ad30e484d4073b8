import { ingressClassKind } from '../kinds/ingress-class.js'
import { atMost, type Finding } from '../model/finding.js'
import { isKind } from '../model/kind.js'
import { identityOf, kindIdOf, type Resource, type Reviewed } from '../model/resource.js'
import { StoreView } from '../store/store-view.js'
import type { ClusterStore } from '../store/store.js'
import { concat, distinct, NONE } from '../util/collections.js'
import { auditedObjects } from './audit.js'
import { effectivePolicyOf } from './effective-policy.js'
import { causeOf } from './one-per-cause.js'
import { atFullSeverity, type Review } from './review.js'

function knowing<Result>(kindIds: readonly string[], store: ClusterStore, work: () => Result): Result {
  const unknown = kindIds.filter(id => !store.knows(id))
  return store.withChanges(new Map(), () => {
    try {
      for (const id of unknown) store.setKnown(id, true)
      return work()
    } finally {
      for (const id of unknown) store.setKnown(id, false)
    }
  })
}

/** Runs `work` as if these objects were deleted. They are then missing, even if their kind is not wholly known. */
export function without<Result>(gone: readonly Resource[], store: ClusterStore, work: () => Result): Result {
  const absent = new Map(gone.map(resource => [identityOf(resource), undefined]))
  return knowing(distinct(gone.map(kindIdOf)), store, () => store.withChanges(absent, work))
}

/**
 * What breaks if these objects go: one review for each object `among` those that stay and that gets a new fault. All
 * are warnings, since a later object can mend them. The store may or may not hold `gone`, and is left as it was.
 * A deleted object is missing even if its kind is unknown. Others that are absent are so before and after, and cancel out.
 */
export function whatBreaks(
  gone: readonly Resource[],
  store: ClusterStore,
  now: number,
  among: readonly Reviewed[] = auditedObjects(store),
): Map<Reviewed, Review> {
  const broken = new Map<Reviewed, Review>()
  if (gone.length === 0) return broken
  const requester = { now }
  const reviewOf = (object: Reviewed): Review =>
    atFullSeverity(
      { object, stored: undefined, requester, isReviewedToo: () => true },
      store,
      effectivePolicyOf(object, requester, new StoreView(store)),
    )
  const present = new Map(gone.map(resource => [identityOf(resource), resource]))
  const staying = among.filter(object => !present.has(identityOf(object)))

  knowing(distinct(gone.map(kindIdOf)), store, () => {
    const faulty = without(gone, store, () => staying.map(object => ({ object, after: reviewOf(object) }))).filter(
      ({ after }) => after.findings.length + after.waived.length + after.failures.length > 0,
    )
    if (faulty.length === 0) return
    store.withChanges(present, () => {
      for (const { object, after } of faulty) {
        const before = reviewOf(object)
        const old = new Set(concat([before.findings, before.waived], some => some.map(causeOf)))
        const onlyNew = (findings: readonly Finding[]): Finding[] =>
          findings
            .filter(finding => !old.has(causeOf(finding)))
            .map(finding => ({ ...finding, severity: atMost(finding.severity, 'warn') }))
        const [findings, waived, { failures }] = [onlyNew(after.findings), onlyNew(after.waived), after]
        if (findings.length + waived.length + failures.length > 0) broken.set(object, { findings, waived, failures })
      }
    })
  })
  return broken
}

/** It is being deleted, by itself or with its namespace. */
export function isLeaving({ terminating, namespace }: Resource, store: ClusterStore): boolean {
  return terminating || new StoreView(store).namespace(namespace)?.terminating === true
}

function usersOf(resource: Resource, store: ClusterStore): Reviewed[] {
  const { catalogue } = store
  const cluster = new StoreView(store)
  const own = catalogue.kindOf(resource).usersOf?.(resource, cluster, store.resources()) ?? NONE
  const further = catalogue.isReviewed(resource)
    ? concat(catalogue.pluginsWith('dependents'), plugin => plugin.dependents?.(resource, cluster) ?? NONE)
    : NONE
  return distinct([...own, ...further]).filter(user => !isLeaving(user, store))
}

/** A route stands for itself, and a Gateway for the routes on it. */
function routesThrough(user: Reviewed, store: ClusterStore): Reviewed[] {
  return store.catalogue.kindOf(user).usersOf ? routesNeeding(user, store) : [user]
}

/** The routes that need an object, directly or through others. Those that are leaving do not count. */
export function routesNeeding(resource: Resource, store: ClusterStore): Reviewed[] {
  return distinct(concat(usersOf(resource, store), user => routesThrough(user, store)))
}

export interface Stranded {
  readonly routes: readonly Reviewed[]
  /** What the rules say about the first that breaks. */
  readonly example: Finding | undefined
  /** The further routes that need the object, and were not looked at. */
  readonly unchecked: number
}

// Other requests wait meanwhile, and a Gateway may have thousands of routes.
const MOST_CHECKED = 20

/** `whatBreaks` at a cost that fits an admission request. Undefined if no route breaks. */
export function strandedBy(gone: Resource, store: ClusterStore, now: number): Stranded | undefined {
  const carried = usersOf(gone, store)
    .map(user => ({ user, routes: routesThrough(user, store) }))
    .filter(({ routes }) => routes.length > 0)
  if (carried.length === 0) return undefined
  const routesOf = (some: readonly { routes: Reviewed[] }[]): Reviewed[] =>
    distinct(concat(some, ({ routes }) => routes))
  // Taking one out binds every Ingress again, which takes seconds in a large cluster. Its users surely need it.
  if (isKind(gone, ingressClassKind)) return { routes: routesOf(carried), example: undefined, unchecked: 0 }
  const checked = carried.slice(0, MOST_CHECKED)
  const reviews = whatBreaks(
    [gone],
    store,
    now,
    checked.map(({ user }) => user),
  )
  const broken = concat(checked, ({ user, routes }) => {
    const finding = reviews.get(user)?.findings.find(({ severity }) => severity !== 'info')
    return finding ? [{ finding, routes }] : NONE
  })
  const unchecked = routesOf(carried).length - routesOf(checked).length
  return broken[0] && { routes: routesOf(broken), example: broken[0].finding, unchecked }
}
