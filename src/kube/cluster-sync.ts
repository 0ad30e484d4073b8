import { setMaxListeners } from 'node:events'
import type { ResourceKind } from '../model/kind.js'
import { isWorkload } from '../model/records.js'
import { identityOf, type Resource } from '../model/resource.js'
import { messageOf } from '../util/text.js'
import { ClusterError } from './credentials.js'
import { Reflector, type ReflectorContext, type Sink } from './reflector.js'
import { WantedConfigMaps } from './wanted-config-maps.js'
import { clusterWatches, configMapWatch, nameOf, type WatchSpec } from './watch-specs.js'

interface NamedWatch {
  readonly reflector: Reflector
  readonly stop: AbortController
}

/** A kind that the API server refuses to list or watch. */
export interface ForbiddenKind {
  readonly type: ResourceKind
  readonly resource: string
  /** When its objects in the store were last current, in milliseconds since the epoch. Absent if there never were any. */
  readonly frozenAt: number | undefined
}

/** Fills a store from a cluster, once or for good. */
export class ClusterSync {
  readonly #reflectors: readonly Reflector[]
  readonly #stop = new AbortController()
  readonly #wanted: WantedConfigMaps
  readonly #named = new Map<string, NamedWatch>()
  readonly #sink: Sink = { put: resource => this.#put(resource), drop: identity => this.#drop(identity) }
  #watching = false

  constructor(
    private readonly context: ReflectorContext,
    moreWatches: readonly WatchSpec[] = [],
  ) {
    this.#reflectors = [...clusterWatches(context.store.catalogue), ...moreWatches].map(
      spec => new Reflector(spec, context, this.#sink),
    )
    this.#wanted = new WantedConfigMaps(context.store.catalogue.plugins)
    setMaxListeners(0, this.#stop.signal)
  }

  /** The kinds whose first list is still to come. */
  get waitingFor(): string[] {
    return this.#reflectors.filter(({ settled }) => !settled).map(({ spec }) => nameOf(spec))
  }

  /** Some records lack what the policy's custom rules read. */
  get isOutdated(): boolean {
    return this.#reflectors.some(({ isOutdated }) => isOutdated)
  }

  /** Milliseconds since each kind's watch was last heard from. */
  get ages(): Map<string, number> {
    return new Map(
      this.#reflectors.flatMap(({ spec, ageMs }) => (ageMs === undefined ? [] : [[nameOf(spec), ageMs] as const])),
    )
  }

  /** One entry for each kind, however many watches it has. */
  get forbidden(): ForbiddenKind[] {
    const kinds = new Map<string, ForbiddenKind>()
    for (const { spec, ageMs } of this.#everyReflector().filter(({ isForbidden }) => isForbidden)) {
      const resource = nameOf(spec)
      const frozenAt = kinds.get(resource)?.frozenAt ?? (ageMs === undefined ? undefined : Date.now() - ageMs)
      kinds.set(resource, { type: spec.type, resource, frozenAt })
    }
    return [...kinds.values()]
  }

  /** Undefined while the kind is not installed, or has never been permitted. */
  ageOf(kindId: string): number | undefined {
    return this.#reflectorOf(kindId)?.ageMs
  }

  /** A kind in the version that the cluster serves. */
  served(kindId: string): ResourceKind | undefined {
    return this.#reflectorOf(kindId)?.served
  }

  watch(): void {
    this.#watching = true
    for (const reflector of this.#reflectors) void reflector.run(this.#stop.signal)
  }

  listAgain(kindIds: readonly string[]): void {
    for (const reflector of this.#reflectors) if (kindIds.includes(reflector.spec.type.id)) reflector.listAgain()
  }

  stop(): void {
    this.#watching = false
    this.#stop.abort()
    for (const { stop } of this.#named.values()) stop.abort()
  }

  /** Returns the kinds that were not permitted. */
  async listOnce(): Promise<string[]> {
    const forbidden = await Promise.all(this.#reflectors.map(reflector => this.#list(reflector)))
    const named = [...this.#wanted.keys].flatMap(key => this.#reflectorFor(key) ?? [])
    const alsoForbidden = await Promise.all(named.map(reflector => this.#list(reflector)))
    return [...new Set([...forbidden, ...alsoForbidden].flat())]
  }

  #everyReflector(): Reflector[] {
    return [...this.#reflectors, ...[...this.#named.values()].map(({ reflector }) => reflector)]
  }

  #reflectorOf(kindId: string): Reflector | undefined {
    return this.#reflectors.find(({ spec }) => spec.type.id === kindId)
  }

  async #list(reflector: Reflector): Promise<string[]> {
    try {
      await reflector.list(this.#stop.signal)
      return []
    } catch (error) {
      if (reflector.toleratesRefusal(error)) return error.status === 403 ? [nameOf(reflector.spec)] : []
      this.stop()
      throw new ClusterError(`cannot list ${nameOf(reflector.spec)} at ${this.context.api.server}: ${messageOf(error)}`)
    }
  }

  #put(resource: Resource): void {
    this.context.store.put(resource)
    const kept = isWorkload(resource) && this.context.store.find(identityOf(resource))
    if (kept && isWorkload(kept) && this.#wanted.note(kept)) this.#followWanted()
  }

  #drop(identity: string): void {
    // A ConfigMap can come both by its labels and by its name.
    if (!this.#everyReflector().some(reflector => reflector.holds(identity))) this.context.store.delete(identity)
    if (this.#wanted.forget(identity)) this.#followWanted()
  }

  #reflectorFor(key: string): Reflector | undefined {
    const spec = configMapWatch(key)
    return spec && new Reflector(spec, this.context, this.#sink)
  }

  #followWanted(): void {
    if (!this.#watching) return
    const { keys } = this.#wanted
    for (const [key, { stop }] of this.#named) {
      if (keys.has(key)) continue
      this.#named.delete(key)
      stop.abort()
    }
    for (const key of keys) {
      const reflector = this.#named.has(key) ? undefined : this.#reflectorFor(key)
      if (!reflector) continue
      const stop = new AbortController()
      this.#named.set(key, { reflector, stop })
      void reflector.run(stop.signal).then(() => reflector.clear())
    }
  }
}
