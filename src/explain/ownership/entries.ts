import { isPattern } from '../../rules/guardrails/grants.js'
import { underPrefix } from '../../toolkit/routing/requests.js'
import { distinct, groupBy } from '../../util/collections.js'
import { compareText } from '../../util/text.js'
import type { Use } from './uses.js'

/** One entry of `hosts` or `albGroups`. */
export interface Entry {
  readonly match: string
  readonly paths?: readonly string[]
  /** Absent where `match` names the owner. */
  readonly namespaces?: readonly string[]
  /** What a reader should know before keeping it. */
  readonly note?: string | undefined
}

export function namespacesOf(uses: readonly Use[]): string[] {
  return distinct(uses.map(({ object }) => object.namespace)).sort(compareText)
}

/** Each subtree goes to the oldest object that has it. One whose parent has the same owner needs no entry. */
function subtreeOwners(routes: readonly Use[]): { path: string; owner: string; parent: string | undefined }[] {
  const owners = new Map<string, string>()
  for (const { object, paths } of routes)
    for (const path of paths) if (!owners.has(path)) owners.set(path, object.namespace)
  const sorted = [...owners].sort(([a], [b]) => compareText(a, b))
  return sorted.flatMap(([path, owner]) => {
    const [above, ownerAbove] = sorted.findLast(([other]) => other !== path && underPrefix(path, other)) ?? []
    return ownerAbove === owner
      ? []
      : [{ path, owner, parent: above && `${path} lies inside ${above} of ${ownerAbove ?? ''}` }]
  })
}

/** The entries for one host, from its uses with the oldest first. */
export function entriesFor(match: string, uses: readonly Use[]): Entry[] {
  const [routes, fronts] = [uses.filter(({ role }) => role === 'route'), uses.filter(({ role }) => role === 'front')]
  const whole = (owners: readonly string[]): Entry[] => {
    const others = fronts.filter(({ object }) => !owners.includes(object.namespace))
    const front = others[0]?.object
    const reach = isPattern(match) ? 'every name under it that has no entry' : 'it'
    const note =
      front && (owners.length > 0 || isPattern(match))
        ? `${front.kind} ${front.key} listens for or publishes ${reach}`
        : undefined
    const namespaces = [...owners, ...namespacesOf(others)].sort(compareText)
    return namespaces.length > 0 ? [{ match, namespaces, note }] : []
  }
  if (routes.length === 0) return whole(namespacesOf(uses.filter(({ role }) => role === 'mention').slice(0, 1)))
  if (namespacesOf(routes).length === 1) return whole(namespacesOf(routes))
  const subtrees = subtreeOwners(routes)
  const reserved = groupBy(
    subtrees.filter(({ path }) => path),
    ({ owner }) => owner,
  )
  return [
    ...whole(subtrees.filter(({ path }) => !path).map(({ owner }) => owner)),
    ...[...reserved].map(([owner, own]) => ({
      match,
      paths: own.map(({ path }) => path),
      namespaces: [owner],
      note: own.find(({ parent }) => parent)?.parent,
    })),
  ]
}
