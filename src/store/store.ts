import { isDeepStrictEqual } from 'node:util'
import { configMapKind } from '../kinds/config-map.js'
import { ingressClassKind } from '../kinds/ingress-class.js'
import { bindIngress, sameBinding } from '../kinds/ingress/class-resolution.js'
import { inferControllers, type ClassSource } from '../kinds/ingress/recognition.js'
import type { Catalogue } from '../model/catalogue.js'
import type { BoundIngress } from '../model/controller.js'
import { isBound, isKind, resourceOf, type Indexed, type KindContext } from '../model/kind.js'
import { DEFAULT_POLICY, type Policy } from '../model/policy.js'
import { isWorkload, type Container, type Ingress, type IngressClass } from '../model/records.js'
import { identityFor, identityOf, keyOf, kindIdOf, type Resource } from '../model/resource.js'
import { installationsByController } from '../toolkit/installation/installations.js'
import { nodesByCloud, PLATFORMS } from '../toolkit/shared/platform.js'
import { NONE } from '../util/collections.js'
import { perReview, resetReviewMemo } from '../util/memo.js'
import { indexersOf, IndexTables } from './index-tables.js'

/** Objects by identity, each as it would be. Undefined stands for a deletion. */
export type Changes = ReadonlyMap<string, Resource | undefined>

function sameItems<Item>(a: Iterable<Item>, b: Iterable<Item>): boolean {
  const [first, second] = [new Set(a), new Set(b)]
  return first.size === second.size && [...first].every(item => second.has(item))
}

/** What bindings rest on in a workload. Its count of pods changes often, and does not matter to them. */
function controllersIn(resource: Resource | undefined, { controllers }: Catalogue): readonly Container[] {
  const runsOne = ({ runs }: Container): boolean =>
    runs?.some(({ id }) => controllers.some(one => one.id === id)) ?? false
  return resource && isWorkload(resource) ? resource.containers.filter(runsOne) : NONE
}

/** The records of a cluster and their indexes. Watches, lists and files all fill it the same way. */
export class ClusterStore implements KindContext {
  readonly #objects = new Map<string, Indexed>()
  readonly #classes = new Map<string, IngressClass>()
  readonly #known = new Set<string>()
  readonly #counts = new Map<string, number>()
  #indexes: IndexTables
  #classSource: ClassSource
  #policy = DEFAULT_POLICY
  #revision = 0
  /** While `withChanges` runs: what each replacement took away, so that it can be put back. */
  #undo: [identity: string, previous: Indexed | undefined][] | undefined

  #notedKinds: Set<string> | undefined

  // Rules cache by BoundIngress identity, so returning the same object throughout a review saves them work.
  readonly #bindOnce = perReview((ingress: Ingress) => {
    const stored = this.findBound(ingress.key)
    return stored?.ingress === ingress ? stored : bindIngress(ingress, this.#classSource)
  })

  constructor(catalogue: Catalogue) {
    this.#indexes = new IndexTables(indexersOf(catalogue), catalogue.kinds)
    this.#classSource = {
      catalogue,
      declared: new Map(),
      inferred: new Map(),
      installationsOf: id => installationsByController.values(this.#indexes, id, undefined),
      clouds: () => nodesByCloud.variants(this.#indexes, PLATFORMS, undefined).map(({ variant }) => variant),
      controllerDefaults: DEFAULT_POLICY.controllerDefaults,
      classes: this.#classes,
      classesKnown: false,
      configMap: (namespace, name) => {
        const found = this.find(identityFor(configMapKind.id, keyOf(namespace, name)))
        return found && isKind(found, configMapKind) ? found : undefined
      },
      params: (kindId, name) => {
        const found = this.find(identityFor(kindId, name))
        return found && 'spec' in found ? found : undefined
      },
    }
  }

  get catalogue(): Catalogue {
    return this.#classSource.catalogue
  }

  get policy(): Policy {
    return this.#policy
  }

  get indexes(): IndexTables {
    return this.#indexes
  }

  /** Grows with every change that may alter a verdict. */
  get revision(): number {
    return this.#revision
  }

  get size(): number {
    return this.#objects.size
  }

  /** The number of objects, by the name of their kind. */
  get counts(): ReadonlyMap<string, number> {
    return this.#counts
  }

  knows(kindId: string): boolean {
    return this.#known.has(kindId)
  }

  /** Runs `work`, and adds to `kinds` those of which a view was asked for an object by name. */
  notingKinds<Result>(kinds: Set<string>, work: () => Result): Result {
    this.#notedKinds = kinds
    try {
      return work()
    } finally {
      this.#notedKinds = undefined
    }
  }

  noteKind(kindId: string): void {
    this.#notedKinds?.add(kindId)
  }

  /** Says whether the store holds every object of a kind. */
  setKnown(kindId: string, known: boolean): void {
    if (known === this.knows(kindId)) return
    if (known) this.#known.add(kindId)
    else this.#known.delete(kindId)
    this.#changed()
    if (kindId === ingressClassKind.id) this.#rebind({ classesKnown: known })
  }

  /** The store keeps what it has of a kind, but no longer knows that to be all. Bindings stay as they are. */
  freeze(kindId: string): void {
    // Without `classesKnown`, the controller of an unseen class would be guessed, and the guess could deny.
    if (this.#known.delete(kindId)) this.#changed()
  }

  /** A policy may come with other rules. Kinds and controllers must stay, since they decided what was read and kept. */
  setPolicy(policy: Policy, catalogue = this.catalogue.under(policy)): void {
    if (catalogue !== this.catalogue) this.#indexFor(catalogue)
    const candidates = [...catalogue.controllers, catalogue.fallback]
    const declared = [...policy.classes].flatMap(([name, { controller }]) =>
      candidates.filter(({ id }) => id === controller).map(found => [name, found] as const),
    )
    // Keeping equal settings spares every Ingress a new binding.
    const { controllerDefaults } = isDeepStrictEqual(policy.controllerDefaults, this.#classSource.controllerDefaults)
      ? this.#classSource
      : policy
    this.#policy = policy
    this.#rebind({ catalogue, declared: new Map(declared), controllerDefaults })
  }

  /** Takes these Ingresses as evidence of the controllers behind classes about which the policy says nothing. */
  inferControllersFrom(ingresses: readonly Ingress[], otherVersions?: readonly Ingress[]): void {
    this.#rebind({ inferred: inferControllers(ingresses, this.#classSource, otherVersions) })
  }

  /** By `identityOf`. */
  find(identity: string): Resource | undefined {
    const indexed = this.#objects.get(identity)
    return indexed && resourceOf(indexed)
  }

  findBound(key: string): BoundIngress | undefined {
    const indexed = this.#objects.get(`Ingress ${key}`)
    return indexed && isBound(indexed) ? indexed : undefined
  }

  ingressClass(name: string): IngressClass | undefined {
    return this.#classes.get(name)
  }

  ingressClasses(): Iterable<IngressClass> {
    return this.#classes.values()
  }

  *resources(): Iterable<Resource> {
    for (const indexed of this.#objects.values()) yield resourceOf(indexed)
  }

  bind(ingress: Ingress): BoundIngress {
    return this.#bindOnce(ingress)
  }

  put(incoming: Resource): void {
    const [identity, resource] = [identityOf(incoming), this.#trimmed(incoming)]
    // Most events change nothing that a record holds.
    if (!isDeepStrictEqual(this.find(identity), resource)) this.#set(identity, resource)
  }

  delete(identity: string): void {
    this.#set(identity, undefined)
  }

  /** Another store with the same objects, knowledge and policy. */
  copy(): ClusterStore {
    const copy = new ClusterStore(this.catalogue)
    for (const kindId of this.#known) copy.setKnown(kindId, true)
    copy.setPolicy(this.#policy)
    for (const [identity, indexed] of this.#objects) copy.#replace(identity, indexed)
    copy.#rebind()
    return copy
  }

  /** Runs `work` as if any objects were replaced or deleted, and then puts everything back. Calls may nest. */
  withChanges<Result>(changes: Changes, work: () => Result): Result {
    const [revision, outer, classSource] = [this.#revision, this.#undo, this.#classSource]
    const undo: [string, Indexed | undefined][] = []
    this.#undo = undo
    try {
      for (const [identity, resource] of changes) this.#set(identity, resource && this.#trimmed(resource))
      return work()
    } finally {
      this.#undo = undefined
      for (const [identity, previous] of undo.reverse()) this.#replace(identity, previous)
      this.#undo = outer
      this.#classSource = classSource
      this.#revision = revision
    }
  }

  #trimmed(resource: Resource): Resource {
    return this.catalogue.kindOf(resource).trim?.(resource, this) ?? resource
  }

  #changed(): void {
    this.#revision++
    resetReviewMemo()
  }

  #set(identity: string, resource: Resource | undefined): void {
    const previous = this.find(identity)
    const changed = resource ?? previous
    if (!changed || resource === previous) return
    const kind = this.catalogue.kindOf(changed)
    const clouds = (): string => (kind.hook === 'node' ? [...this.#classSource.clouds()].sort().join('|') : '')
    const cloudsBefore = clouds()
    this.#replace(identity, resource && kind.subjectOf(resource, this))
    const isOfClass = kind.hook === 'ingressClass' || kind.hook === 'classParameters'
    if (
      isOfClass ||
      clouds() !== cloudsBefore ||
      (kind.hook === 'workload' &&
        !isDeepStrictEqual(controllersIn(previous, this.catalogue), controllersIn(resource, this.catalogue)))
    )
      this.#rebind()
    else if (kind.hook === 'configMap' && this.#feedsController(changed)) this.#rebind()
  }

  #feedsController({ namespace, name }: Resource): boolean {
    return this.catalogue.controllers.some(
      ({ id, installation }) =>
        installation?.bindingConfigMap === name ||
        this.#classSource
          .installationsOf(id)
          .some(
            ({ workload, commandLine }) =>
              workload.namespace === namespace && commandLine.envFromConfigMaps.includes(name),
          ),
    )
  }

  #replace(identity: string, next: Indexed | undefined): void {
    const previous = this.#objects.get(identity)
    const changed = next ?? previous
    if (!changed) return
    const resource = resourceOf(changed)
    this.#changed()
    this.#undo?.push([identity, previous])
    const added = Number(Boolean(next)) - Number(Boolean(previous))
    this.#counts.set(resource.kind, (this.#counts.get(resource.kind) ?? 0) + added)
    if (next) this.#objects.set(identity, next)
    else this.#objects.delete(identity)
    if (isKind(resource, ingressClassKind)) {
      if (next) this.#classes.set(resource.name, resource)
      else this.#classes.delete(resource.name)
    }
    this.#indexes.replace(kindIdOf(resource), previous, next)
  }

  #rebind(change: Partial<ClassSource> = {}): void {
    this.#changed()
    this.#classSource = { ...this.#classSource, ...change }
    for (const [identity, indexed] of this.#objects) {
      if (!isBound(indexed)) continue
      const bound = bindIngress(indexed.ingress, this.#classSource)
      if (!sameBinding(bound, indexed)) this.#replace(identity, bound)
    }
  }

  #indexFor(catalogue: Catalogue): void {
    if (
      !sameItems(catalogue.kinds, this.catalogue.kinds) ||
      !sameItems(catalogue.controllers, this.catalogue.controllers)
    )
      throw new Error('a new catalogue must have the same kinds and controllers')
    const indexers = indexersOf(catalogue)
    if (sameItems(indexers, this.#indexes.indexers)) return
    const indexes = new IndexTables(indexers, catalogue.kinds)
    for (const indexed of this.#objects.values()) indexes.replace(kindIdOf(resourceOf(indexed)), undefined, indexed)
    this.#indexes = indexes
  }
}
