import { configMapKind } from '../kinds/config-map.js'
import { namespaceKind } from '../kinds/namespace.js'
import { nodeKind } from '../kinds/node.js'
import { serviceKind } from '../kinds/service.js'
import type { Catalogue } from '../model/catalogue.js'
import type { BoundIngress, Controller } from '../model/controller.js'
import type { DistinctIndex, Index, Variant } from '../model/indexes.js'
import { isKind, type ResourceKind } from '../model/kind.js'
import type { ServiceOwner } from '../model/plugin.js'
import type { Policy } from '../model/policy.js'
import {
  isIngress,
  type ConfigMap,
  type Ingress,
  type IngressClass,
  type Namespace,
  type Node,
  type Service,
} from '../model/records.js'
import { identityOf, keyOf, type Resource, type Reviewed } from '../model/resource.js'
import type { ClusterView, Requester } from '../model/view.js'
import { bindingTo } from '../toolkit/routing/classes.js'
import { mapDefined } from '../util/collections.js'
import type { ClusterStore } from './store.js'

/** The apply that the object under review is part of. */
export interface Change {
  readonly requester?: Requester | undefined
  readonly stored?: Reviewed | undefined
  readonly isReviewedToo?: ((other: Resource) => boolean) | undefined
  readonly isAudit?: true
}

/** A store seen from one object, whose own stored version is left out of every lookup. */
export class StoreView implements ClusterView {
  readonly #store: ClusterStore
  readonly #object: Reviewed | undefined
  readonly #self: Resource | undefined
  readonly #change: Change
  readonly previous: BoundIngress | undefined

  constructor(store: ClusterStore, object?: Reviewed, change: Change = {}, servedBy?: Controller) {
    this.#store = store
    this.#object = object
    this.#self = object && store.find(identityOf(object))
    this.#change = change
    this.previous = isIngress(change.stored) ? bindingTo(servedBy, store.bind(change.stored)) : undefined
  }

  get catalogue(): Catalogue {
    return this.#store.catalogue
  }

  get requester(): Requester | undefined {
    return this.#change.requester
  }

  get isAudit(): boolean {
    return this.#change.isAudit ?? false
  }

  get policy(): Policy {
    return this.#store.policy
  }

  serviceOwner(service: Service): ServiceOwner | undefined {
    return mapDefined(this.catalogue.pluginsWith('serviceOwner'), plugin => plugin.serviceOwner?.(service, this))[0]
  }

  knows(kindId: string): boolean {
    return this.#store.knows(kindId)
  }

  appliedTogether(other: Resource): boolean {
    return this.#change.isReviewedToo?.(other) ?? false
  }

  bind(ingress: Ingress): BoundIngress {
    return this.#store.bind(ingress)
  }

  find<R extends Resource>(kind: ResourceKind<R>, namespace: string, name: string): R | undefined {
    const key = keyOf(namespace, name)
    const own = this.#object
    if (own?.key === key && isKind(own, kind)) return own
    this.#store.noteKind(kind.id)
    const found = this.#store.find(`${kind.id} ${key}`)
    return isKind(found, kind) ? found : undefined
  }

  ingress(namespace: string, name: string): BoundIngress | undefined {
    return this.#store.findBound(keyOf(namespace, name))
  }

  service(namespace: string, name: string): Service | undefined {
    return this.find(serviceKind, namespace, name)
  }

  ingressClass(name: string): IngressClass | undefined {
    return this.#store.ingressClass(name)
  }

  ingressClasses(): Iterable<IngressClass> {
    return this.#store.ingressClasses()
  }

  configMap(namespace: string, name: string): ConfigMap | undefined {
    return this.find(configMapKind, namespace, name)
  }

  namespace(name: string): Namespace | undefined {
    return this.find(namespaceKind, '', name)
  }

  node(name: string): Node | undefined {
    return this.find(nodeKind, '', name)
  }

  lookup<Value>(index: Index<Value>, key: string): Value[] {
    return index.values(this.#store.indexes, key, this.#self)
  }

  size<Value>(index: Index<Value>, key: string): number {
    return index.size(this.#store.indexes, key)
  }

  hasRows<Value>(index: Index<Value>): boolean {
    return index.hasRows(this.#store.indexes)
  }

  distinct<Value>(index: DistinctIndex<Value>, key: string, prefix?: string): Variant<Value>[] {
    return index.variants(this.#store.indexes, key, this.#self, prefix)
  }
}
