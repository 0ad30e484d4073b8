import type { BoundIngress } from './controller.js'
import { Variant, type DistinctIndex, type Index } from './indexes.js'
import type { KindContext, ResourceKind } from './kind.js'
import type { ServiceOwner } from './plugin.js'
import type { Policy } from './policy.js'
import type { ConfigMap, IngressClass, Namespace, Node, Service } from './records.js'
import type { Resource } from './resource.js'

/** The cluster as a rule sees it, around the object under review. */
export interface ClusterView extends KindContext {
  serviceOwner(service: Service): ServiceOwner | undefined
  readonly policy: Policy

  /** Whether every object of the kind is visible. If not, an absent one is unknown, not missing. */
  knows(kindId: string): boolean

  /** Absent while the object is only checked as a dependent of another. */
  readonly requester: Requester | undefined
  /** The version that the Ingress under review replaces. */
  readonly previous: BoundIngress | undefined
  /** Nothing is being applied: the object is judged as it is stored, as in `audit` and `explain`. */
  readonly isAudit: boolean
  /** Whether another object is reviewed in the same run, as in `check`. */
  appliedTogether(other: Resource): boolean

  /** The object under review stands in for its stored version. The namespace of a cluster-scoped one is empty. */
  find<R extends Resource>(kind: ResourceKind<R>, namespace: string, name: string): R | undefined
  /** The stored version, also of the Ingress under review. */
  ingress(namespace: string, name: string): BoundIngress | undefined
  service(namespace: string, name: string): Service | undefined
  ingressClass(name: string): IngressClass | undefined
  configMap(namespace: string, name: string): ConfigMap | undefined
  namespace(name: string): Namespace | undefined
  node(name: string): Node | undefined

  /** Never returns the rows of the object under review. */
  lookup<Value>(index: Index<Value>, key: string): Value[]
  /** The number of rows under a key, to choose the cheapest of several lookups. */
  size<Value>(index: Index<Value>, key: string): number
  /** Whether any key has a row, even one of the object under review. */
  hasRows<Value>(index: Index<Value>): boolean
  /** Never counts the object under review. A prefix picks the variants that start with it. */
  distinct<Value>(tally: DistinctIndex<Value>, key: string, prefix?: string): Variant<Value>[]
}

/** Who asks, and when. Files and stored objects have no user, so overrides for users never apply to them. */
export interface Requester {
  readonly user?: string | undefined
  readonly groups?: readonly string[] | undefined
  readonly now: number
}
