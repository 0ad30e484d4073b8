import type { BoundIngress, Clash, RouteClaim } from '../../model/controller.js'
import type { ClusterView } from '../../model/view.js'
import { concat } from '../../util/collections.js'
import { disputeOf, matchedPath } from './admission.js'
import { entriesOf, type Entry } from './entries.js'

export function pathKey(entry: Entry): string {
  return `${entry.host} ${matchedPath(entry)}`
}

/** Each host, for its namespace and against passthrough, and each path on it. */
export function claims(owner: BoundIngress): RouteClaim[] {
  return concat(entriesOf(owner), ([host, entries]) =>
    concat(entries, (entry): RouteClaim[] => {
      const { field, backends } = entry
      const ofPath = { key: pathKey(entry), owner, host, path: entry.path || '/', backend: backends[0], field }
      return entry === entries[0] ? [{ ...ofPath, key: host, path: undefined }, ofPath] : [ofPath]
    }),
  )
}

function entryAt({ owner, host, field }: RouteClaim): Entry | undefined {
  return entriesOf(owner)
    .get(host)
    ?.find(entry => entry.field === field)
}

export function clash(mine: RouteClaim, theirs: RouteClaim, cluster: ClusterView): Clash | undefined {
  const [own, other] = [entryAt(mine), entryAt(theirs)]
  const dispute = own && other && disputeOf(own, other, cluster)
  return dispute?.isOfWholeHost === (mine.path === undefined) ? dispute : undefined
}
