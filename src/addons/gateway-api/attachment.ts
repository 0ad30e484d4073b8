import type { ResourceKind } from '../../model/kind.js'
import type { ClusterView } from '../../model/view.js'
import { unmetRequirements, type LabelSelector } from '../../toolkit/label-selector.js'
import { concat, distinct, mapDefined, NONE } from '../../util/collections.js'
import { perView } from '../../util/memo.js'
import { compareText } from '../../util/text.js'
import { hostnamesOf, intersection } from './hostnames.js'
import { listenerSetsOf, nameOf, setListenersByPort } from './lookups.js'
import { gatewayNames, listenerSetNames } from './names.js'
import {
  GROUP,
  isService,
  type AnyRoute,
  type Gateway,
  type GatewayListener,
  type GatewayRoute,
  type ListenerOwner,
  type ListenerSet,
  type NamespaceScope,
  type ParentReference,
  type Reference,
} from './records.js'

/** Which listeners a route is attached to. It is worked out in each review, from the objects as they are then. */

const NAME_LABEL = 'kubernetes.io/metadata.name'
const KINDS_BY_PROTOCOL = new Map([
  ['HTTP', ['HTTPRoute', 'GRPCRoute']],
  ['HTTPS', ['HTTPRoute', 'GRPCRoute']],
  ['TLS', ['TLSRoute', 'TCPRoute']],
  ['TCP', ['TCPRoute']],
  ['UDP', ['UDPRoute']],
])

/** A listener, with the object that has it and the Gateway that serves it. */
export interface Place {
  readonly gateway: Gateway
  readonly owner: ListenerOwner
  readonly listener: GatewayListener
}

export interface Attachment extends Place {
  readonly parent: ParentReference
  /** The effective host names: the narrower of the route's and the listener's. */
  readonly hosts: readonly string[]
  /** False where a selector tests the labels of a Namespace that cannot be seen. */
  readonly isSure: boolean
}

/**
 * `foreign`: a kind of some implementation. `unseen`: its kind is not wholly visible. `orphaned`: a ListenerSet that no
 * Gateway takes. The last four are the steps at which the last listener drops out.
 */
export type ParentState =
  | 'attached'
  | 'mesh'
  | 'foreign'
  | 'unseen'
  | 'missing'
  | 'orphaned'
  | 'no-listener'
  | 'kind-refused'
  | 'namespace-refused'
  | 'no-hostname'

export interface ParentVerdict {
  readonly parent: ParentReference
  readonly state: ParentState
  readonly owner?: ListenerOwner | undefined
  /** Those that were left before the step that failed. */
  readonly listeners: readonly GatewayListener[]
  readonly attachments: readonly Attachment[]
}

/** Undefined for a protocol of some implementation. */
export function kindsOfProtocol({ protocol }: GatewayListener): readonly string[] | undefined {
  return KINDS_BY_PROTOCOL.get(protocol)
}

/** Undefined where the labels that decide cannot be seen. */
export function admitsNamespace(
  { from, selector }: NamespaceScope,
  own: string,
  namespace: string,
  cluster: ClusterView,
): boolean | undefined {
  if (from !== 'Selector') return from === 'All' || (from === 'Same' && namespace === own)
  if (!selector) return false
  const tested = [
    ...Object.keys(selector.matchLabels ?? {}),
    ...(selector.matchExpressions ?? []).map(({ key }) => key),
  ]
  if (!cluster.namespace(namespace) && tested.some(key => key !== NAME_LABEL)) return undefined
  return unmetBy(namespace, selector, cluster).length === 0
}

/** Whether a Gateway takes the listeners of an object that names it, or is it. Undefined where that cannot be seen. */
export function admitsListeners(gateway: Gateway, owner: ListenerOwner, cluster: ClusterView): boolean | undefined {
  return (
    owner.kind === 'Gateway' ||
    admitsNamespace(gateway.spec.allowedListeners, gateway.namespace, owner.namespace, cluster)
  )
}

/** What a Namespace's labels lack for a selector. */
export function unmetBy(namespace: string, selector: LabelSelector, cluster: ClusterView): string[] {
  return unmetRequirements(
    selector,
    new Map([...(cluster.namespace(namespace)?.labels ?? []), [NAME_LABEL, namespace]]),
  )
}

function kindOfOwner({ group, kind }: Reference): ResourceKind<Gateway> | ResourceKind<ListenerSet> | undefined {
  return [gatewayNames, ...listenerSetNames].find(names => names.group === group && names.kind === kind)
}

export function findOwner(reference: Reference, cluster: ClusterView): ListenerOwner | undefined {
  const kind = kindOfOwner(reference)
  return kind && cluster.find<ListenerOwner>(kind, reference.namespace, reference.name)
}

/** The Gateway that serves an object's listeners, or may. */
export function gatewayOf(owner: ListenerOwner, cluster: ClusterView): Gateway | undefined {
  if (owner.kind === 'Gateway') return owner
  const found = findOwner(owner.spec.parent, cluster)
  if (found?.kind !== 'Gateway') return undefined
  return admitsListeners(found, owner, cluster) === false ? undefined : found
}

/** The listeners of a Gateway and of the ListenerSets that it admits, in the order in which they win a conflict. */
export function placesOf(gateway: Gateway, cluster: ClusterView): Place[] {
  const sets = listenerSetsOf(gateway, cluster)
    .filter(set => admitsListeners(gateway, set, cluster) !== false)
    .sort(byAge)
  return concat<ListenerOwner, Place>([gateway, ...sets], owner =>
    owner.spec.listeners.map(listener => ({ gateway, owner, listener })),
  )
}

/** Those of `placesOf` on a port with one host name or one protocol, at the cost of these alone, and in no order. */
export function placesOnPort(
  gateway: Gateway,
  port: number,
  wanted: Pick<GatewayListener, 'hostname'> | Pick<GatewayListener, 'protocol'>,
  cluster: ClusterView,
): Place[] {
  const { listeners, allowedListeners } = gateway.spec
  const own = mapDefined(listeners, (listener): Place | undefined =>
    listener.port === port &&
    ('hostname' in wanted ? listener.hostname === wanted.hostname : listener.protocol === wanted.protocol)
      ? { gateway, owner: gateway, listener }
      : undefined,
  )
  if (allowedListeners.from === 'None') return own
  const key = `${nameOf(gateway)} ${port}${'hostname' in wanted ? ` ${wanted.hostname}` : `/${wanted.protocol}`}`
  for (const { owner, listener } of cluster.lookup(setListenersByPort, key))
    if (admitsListeners(gateway, owner, cluster) !== false) own.push({ gateway, owner, listener })
  return own
}

/** The oldest first, and then by `namespace/name`. */
export function byAge(a: ListenerOwner | GatewayRoute, b: ListenerOwner | GatewayRoute): number {
  return a.createdAt - b.createdAt || compareText(a.key, b.key)
}

function takesKind(listener: GatewayListener, { kind }: AnyRoute): boolean {
  const isListed = listener.kinds.some(allowed => allowed.group === GROUP && allowed.kind === kind)
  return (kindsOfProtocol(listener)?.includes(kind) ?? true) && (isListed || listener.kinds.length === 0)
}

/** `owner` is the version of the parent to judge by. */
export function judgeParent(
  route: AnyRoute,
  parent: ParentReference,
  owner: ListenerOwner | undefined,
  cluster: ClusterView,
): ParentVerdict {
  const stop = (state: ParentState, listeners: readonly GatewayListener[] = NONE): ParentVerdict => ({
    parent,
    state,
    owner,
    listeners,
    attachments: NONE,
  })
  const kind = kindOfOwner(parent)
  if (!kind) return stop(isService(parent) ? 'mesh' : 'foreign')
  if (!owner) return stop(cluster.knows(kind.id) ? 'missing' : 'unseen')
  const gateway = gatewayOf(owner, cluster)
  if (!gateway) {
    const isUnseen =
      owner.kind !== 'Gateway' && !findOwner(owner.spec.parent, cluster) && !cluster.knows(gatewayNames.id)
    return stop(isUnseen ? 'unseen' : 'orphaned')
  }

  const { sectionName, port } = parent
  const named = owner.spec.listeners.filter(
    found => (sectionName ?? found.name) === found.name && (port ?? found.port) === found.port,
  )
  if (named.length === 0) return stop('no-listener', owner.spec.listeners)
  const ofKind = named.filter(listener => takesKind(listener, route))
  if (ofKind.length === 0) return stop('kind-refused', named)
  const admits = ({ namespaces }: GatewayListener): boolean | undefined =>
    admitsNamespace(namespaces, owner.namespace, route.namespace, cluster)
  const admitting = ofKind.filter(listener => admits(listener) !== false)
  if (admitting.length === 0) return stop('namespace-refused', ofKind)

  const isOwnerSure = admitsListeners(gateway, owner, cluster) === true
  const hostnames = hostnamesOf(route)
  const attachments = mapDefined(admitting, listener => {
    const hosts = distinct(mapDefined(hostnames, host => intersection(host, listener.hostname)))
    return hosts.length > 0
      ? { gateway, owner, listener, parent, hosts, isSure: isOwnerSure && admits(listener) === true }
      : undefined
  })
  return attachments.length > 0
    ? { parent, state: 'attached', owner, listeners: admitting, attachments }
    : stop('no-hostname', admitting)
}

export const parentsOf = perView((route: AnyRoute, cluster: ClusterView): readonly ParentVerdict[] =>
  route.spec.parents.map(parent => judgeParent(route, parent, findOwner(parent, cluster), cluster)),
)

export function attachmentsOf(route: AnyRoute, cluster: ClusterView): Attachment[] {
  return concat(parentsOf(route, cluster), ({ attachments }) => attachments)
}

export function isSamePlace(a: Place, b: Place): boolean {
  return a.owner.kind === b.owner.kind && a.owner.key === b.owner.key && a.listener.name === b.listener.name
}

export function describePlace({ owner, listener }: Place): string {
  return `listener ${listener.name} of ${owner.kind} ${owner.key}`
}
