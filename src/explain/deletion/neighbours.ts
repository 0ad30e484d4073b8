import { without } from '../../engine/deletions.js'
import type { Certificate } from '../../model/hops.js'
import { isIngress } from '../../model/records.js'
import type { Resource, Reviewed } from '../../model/resource.js'
import { hopsOf } from '../../toolkit/hops/request-path.js'
import { balancerOf } from '../../toolkit/routing/bound.js'
import { concat, distinct, mapDefined, NONE } from '../../util/collections.js'
import { listOf } from '../../util/text.js'
import { ClusterSnapshot } from '../snapshot.js'
import { hostsOf } from './hosts.js'
import { routeSetOf, routeSetsIn } from './route-probes.js'

/** What a route lends to the other routes of its hosts and of its group. */

export interface Loss {
  readonly object: Reviewed
  /** A sentence. */
  readonly says: string
}

/** The other Ingresses of a load balancer that they configure together. */
function groupOf(gone: Resource, snapshot: ClusterSnapshot): Reviewed[] {
  const bound = isIngress(gone) && snapshot.store.bind(gone)
  if (!bound || !bound.controller.routing.groupSettings || !balancerOf(bound).shared) return []
  return snapshot.ingresses
    .filter(
      other =>
        other.ingress !== gone &&
        other.controller === bound.controller &&
        balancerOf(other).id === balancerOf(bound).id,
    )
    .map(({ ingress }) => ingress)
}

export function neighboursOf(gone: Resource, snapshot: ClusterSnapshot): Reviewed[] {
  const own = routeSetOf(gone, snapshot)
  const onItsHosts = concat(own ? hostsOf(own, snapshot.around()) : NONE, host => routeSetsIn(snapshot).near(host))
  return distinct([...onItsHosts.map(({ object }) => object), ...groupOf(gone, snapshot)]).filter(
    object => object !== gone,
  )
}

function describeCertificate(certificate: Certificate | undefined): string {
  if (certificate?.type === 'secret') return `that of Secret ${certificate.namespace}/${certificate.name}`
  if (certificate?.type === 'default') return "the controller's default certificate"
  return certificate?.type === 'none' ? 'none' : 'one that cannot be seen'
}

function certificatesOf(object: Reviewed, snapshot: ClusterSnapshot): Map<string, string> {
  const set = routeSetOf(object, snapshot)
  const hops = set && hopsOf(set, snapshot.around(object))
  const hosts = distinct(set?.routes.map(({ host }) => host) ?? NONE).filter(Boolean)
  return new Map(hosts.map(host => [host, describeCertificate(hops?.certificate(host))]))
}

export function lostCertificates(gone: Resource, neighbours: readonly Reviewed[], snapshot: ClusterSnapshot): Loss[] {
  if (neighbours.length === 0) return []
  const { store } = snapshot
  const before = neighbours.map(object => ({ object, had: certificatesOf(object, snapshot) }))
  return without([gone], store, () => {
    const state = new ClusterSnapshot(store)
    return concat(before, ({ object, had }) =>
      mapDefined(certificatesOf(object, state), ([host, gets]) =>
        had.get(host) === gets
          ? undefined
          : { object, says: `${host} loses its certificate, ${had.get(host) ?? ''}, and gets ${gets}.` },
      ),
    )
  })
}

export function lostGroupSettings(gone: Resource, snapshot: ClusterSnapshot): Loss[] {
  if (!isIngress(gone)) return []
  const settingsOf = (object: Resource): readonly string[] => {
    const bound = isIngress(object) ? snapshot.store.bind(object) : undefined
    return bound?.controller.routing.groupSettings?.(bound) ?? NONE
  }
  const members = groupOf(gone, snapshot)
  const kept = new Set(concat(members, settingsOf))
  const lost = settingsOf(gone).filter(setting => !kept.has(setting))
  const says = `The load balancer of ${balancerOf(snapshot.store.bind(gone)).label} loses what no other member sets: ${listOf(lost)}.`
  return lost.length > 0 ? members.map(object => ({ object, says })) : []
}
