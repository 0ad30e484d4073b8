import { parentsOf } from '../../addons/gateway-api/attachment.js'
import { gatewayKind } from '../../addons/gateway-api/kinds.js'
import { GROUP, type AnyRoute, type Gateway, type ParentReference } from '../../addons/gateway-api/records.js'
import { apiVersionOf } from '../../model/kind.js'
import { identityFor, keyOf, type Resource } from '../../model/resource.js'
import type { ClusterStore } from '../../store/store.js'
import { StoreView } from '../../store/store-view.js'
import { mapDefined } from '../../util/collections.js'
import { isGatewayRoute } from '../deletion/gateway-probes.js'

/** A team's repository has its routes, and seldom their Gateway. One that takes all hosts stands in for it. */

const STAND_IN = 'ingress-guard/stand-in'
const WRITTEN_PARENTS = 'ingress-guard/written-parents'
const PLAIN_LISTENER = /^(web|http)$|(^|[-.])(http|80|8000|8080|plain|insecure)($|[-.])/

function standIn({ namespace, name }: ParentReference): Gateway {
  const allowedRoutes = { namespaces: { from: 'All' } }
  const listeners = [
    { name: 'http', protocol: 'HTTP', port: 80, allowedRoutes },
    { name: 'https', protocol: 'HTTPS', port: 443, allowedRoutes },
  ]
  const metadata = { namespace, name, annotations: { [STAND_IN]: 'true' } }
  const spec = { gatewayClassName: 'unseen', listeners }
  return gatewayKind.decode({ apiVersion: apiVersionOf(gatewayKind), kind: 'Gateway', metadata, spec }, namespace)
}

function onStandIn(parent: ParentReference): ParentReference {
  const listener = parent.sectionName ?? parent.port?.toString()
  const sectionName = listener && (PLAIN_LISTENER.test(listener) ? 'http' : 'https')
  return { ...parent, kind: 'Gateway', group: GROUP, sectionName, port: undefined }
}

export function isStandIn({ annotations }: Gateway): boolean {
  return annotations.has(STAND_IN)
}

/** The unseen parents of a route, as it named them. */
export function writtenParentsOf({ annotations }: Resource): string {
  return annotations.get(WRITTEN_PARENTS) ?? ''
}

function withParentsReplaced(route: AnyRoute, unseen: readonly ParentReference[]): AnyRoute {
  const written = unseen.map(({ kind, namespace, name, sectionName, port }) =>
    [kind, namespace, name, sectionName, port].join('/'),
  )
  return {
    ...route,
    annotations: new Map([...route.annotations, [WRITTEN_PARENTS, written.sort().join(' ')]]),
    spec: {
      ...route.spec,
      parents: route.spec.parents.map(parent => (unseen.includes(parent) ? onStandIn(parent) : parent)),
    },
  }
}

export function standInForGateways(store: ClusterStore, deleted: ReadonlySet<string>): void {
  const cluster = new StoreView(store, undefined)
  const isDeleted = ({ kind, group, namespace, name }: ParentReference): boolean =>
    deleted.has(identityFor(`${kind}.${group}`, keyOf(namespace, name)))
  const needy = [...store.resources()].filter(isGatewayRoute).map(route => ({
    route,
    unseen: mapDefined(parentsOf(route, cluster), ({ state, parent, owner }) =>
      state === 'unseen' && !owner && !isDeleted(parent) ? parent : undefined,
    ),
  }))
  for (const { route, unseen } of needy) {
    if (unseen.length > 0) store.put(withParentsReplaced(route, unseen))
    for (const parent of unseen)
      if (!cluster.find(gatewayKind, parent.namespace, parent.name)) store.put(standIn(parent))
  }
}
