import { auditedObjects } from '../../engine/audit.js'
import { eachSubject, isBound } from '../../model/kind.js'
import type { Reviewed } from '../../model/resource.js'
import { asSeenIn, type HostPattern } from '../../model/route.js'
import { frontOf, publishedHosts, routedHosts } from '../../rules/guardrails/hosts.js'
import { matchersOn } from '../../rules/guardrails/reserved-paths.js'
import { reservableFor } from '../../rules/guardrails/subtrees.js'
import type { ClusterStore } from '../../store/store.js'
import { StoreView } from '../../store/store-view.js'
import { possibleControllers } from '../../toolkit/routing/classes.js'
import { concat, distinct } from '../../util/collections.js'
import { compareText } from '../../util/text.js'

/** One object's use of a host or a group. */
export interface Use {
  readonly object: Reviewed
  readonly name: string
  /** `front`: it listens for the name or publishes it, which is done for others too. `mention`: a certificate or a solver. */
  readonly role: 'route' | 'front' | 'mention' | 'group'
  /** The subtrees that its routes lie in. The whole host is the empty one. */
  readonly paths: readonly string[]
}

function* usesBy(object: Reviewed, store: ClusterStore): Iterable<Use> {
  const kind = store.catalogue.reviewedKindOf(object)
  const named = (role: Use['role'], hosts: readonly HostPattern[]): Use[] =>
    hosts.filter(({ pattern }) => pattern).map(({ pattern: name }) => ({ object, name, role, paths: [] }))
  for (const subject of eachSubject(kind.subjectOf(object, store))) {
    const cluster = new StoreView(store, object, { isAudit: true }, kind.servingOf?.(subject).controller)
    const declared = kind.routesOf?.(subject)
    const set = declared && asSeenIn(declared, cluster)
    const routed = set ? distinct(routedHosts(set, cluster).map(({ pattern }) => pattern)) : []
    for (const name of routed) {
      const paths = set ? distinct(matchersOn(set, name, cluster).map(reservableFor)) : []
      yield { object, name, role: paths.length > 0 ? 'route' : 'mention', paths }
    }
    yield* named(
      'front',
      publishedHosts(object, cluster).filter(({ pattern }) => !routed.includes(pattern)),
    )
    yield* named('front', frontOf(object, cluster)?.hosts ?? [])
    yield* named('mention', set?.certificateHosts?.().filter(({ pattern }) => !pattern.startsWith('*')) ?? [])
    if (!isBound(subject)) continue
    for (const { exposure } of possibleControllers(subject, cluster)) {
      const group = exposure?.groupOf?.(subject)
      if (group) yield { object, name: group.name, role: 'group', paths: [] }
    }
  }
}

/** The oldest object first. */
export function usesIn(store: ClusterStore): Use[] {
  const objects = auditedObjects(store).sort(
    (a, b) => a.createdAt - b.createdAt || compareText(a.key, b.key) || compareText(a.kind, b.kind),
  )
  return concat(objects, object => usesBy(object, store))
}
