import { isLeaving, strandedBy, type Stranded } from '../engine/deletions.js'
import { effectivePolicyOf } from '../engine/effective-policy.js'
import type { Resource } from '../model/resource.js'
import type { ClusterStore } from '../store/store.js'
import { StoreView } from '../store/store-view.js'
import { counted, listOf } from '../util/text.js'
import { requesterOf, type AdmissionRequest } from './admission-request.js'
import { warningLine } from './warnings.js'

/** What is said about a DELETE. It has no way to refuse one. */
export interface DeletionNotice {
  /** `muted`: the mode is audit. `unchecked`: the view is still loading, or the check threw `error`. */
  readonly result: 'harmless' | 'warned' | 'muted' | 'unchecked'
  /** From the stored object, since a request for a whole collection names none. */
  readonly key?: string
  readonly warnings?: readonly string[]
  readonly error?: unknown
}

const MOST_NAMED = 3

function warningsOf({ kind, key }: Resource, { routes, example, unchecked }: Stranded): string[] {
  const names = routes.map(route => `${route.kind} ${route.key}`).sort()
  const more = unchecked > 0 ? `, and perhaps ${counted(unchecked, 'more route')}` : ''
  return [
    `Deleting ${kind} ${key} breaks ${counted(names.length, 'route')}${more}: ${listOf(names, 'and', MOST_NAMED)}.`,
    ...(example ? [`${example.object.kind} ${example.object.key}: ${example.message}`] : []),
    `Fix: Create the ${kind} again, or move or delete what uses it. Before a deletion, ingress-guard explain --delete lists the URLs.`,
  ].map(text => warningLine('in-use', text))
}

/** From the cached view alone, and without a reservation. Undefined for any request but a DELETE of what routes may need. */
export function noticeOfDeletion(
  request: AdmissionRequest,
  store: ClusterStore,
  isSynced: boolean,
): DeletionNotice | undefined {
  const kind = request.operation === 'DELETE' && store.catalogue.findKind(request.kind.group, request.kind.kind)
  if (!kind || !kind.usersOf || request.subResource) return undefined
  if (!isSynced) return { result: 'unchecked' }
  try {
    const gone = kind.decode(request.oldObject, request.namespace || 'default')
    const { key } = gone
    const requester = requesterOf(request)
    const stranded = isLeaving(gone, store) ? undefined : strandedBy(gone, store, requester.now)
    if (!stranded) return { result: 'harmless', key }
    const { mode } = gone.namespace ? effectivePolicyOf(gone, requester, new StoreView(store)) : store.policy
    return mode === 'audit' ? { result: 'muted', key } : { result: 'warned', key, warnings: warningsOf(gone, stranded) }
  } catch (error) {
    // An HTTP 500 would refuse the deletion under a registration that fails closed.
    return { result: 'unchecked', error }
  }
}
