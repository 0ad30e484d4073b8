import { setTimeout as sleep } from 'node:timers/promises'
import type { Logger } from 'pino'
import { isReviewedKind, versionsOf, type ResourceKind } from '../model/kind.js'
import { identityOf, type Resource } from '../model/resource.js'
import type { ClusterStore } from '../store/store.js'
import { messageOf } from '../util/text.js'
import { ApiError, hasStatus, type Api } from './api.js'
import { listItems, watchEvents } from './list-watch.js'
import { versionOf, type SeenVersions } from './reservations/seen-versions.js'
import type { Timing } from './timing.js'
import { isWholeKind, nameOf, type WatchSpec } from './watch-specs.js'

// Nothing is reserved on the other kinds, so their watches last longer.
const UNHURRIED_FACTOR = 4
// An API server that has just started refuses everything for a moment.
const REFUSALS_TO_DOUBT = 5

/** `frozen`: it was listed and is now forbidden. `forbidden` and `absent` hold nothing. */
type State = 'starting' | 'synced' | 'frozen' | 'forbidden' | 'absent'

export interface ReflectorContext {
  readonly api: Api
  readonly store: ClusterStore
  readonly log: Pick<Logger, 'info' | 'warn' | 'error'>
  readonly timing: Timing
  readonly seenVersions?: SeenVersions
}

/** Where a reflector sends what it sees. */
export interface Sink {
  put(resource: Resource): void
  /** The watch no longer has the object. */
  drop(identity: string): void
}

/** Keeps the objects of one watch in the store: lists, watches from there, and lists again when history has run out. */
export class Reflector {
  #state: State = 'starting'
  #held = new Set<string>()
  #resourceVersion: string | undefined
  #failures = 0
  #refusals = { status: 0, count: 0 }
  #served: ResourceKind
  #heardAt = performance.now()
  /** Whether the last list began while whole specs were kept. */
  #listedSpecs = false
  #interrupt = new AbortController()

  constructor(
    readonly spec: WatchSpec,
    private readonly context: ReflectorContext,
    private readonly sink: Sink,
  ) {
    this.#served = spec.type
  }

  /** The kind, in the version that the cluster serves. */
  get served(): ResourceKind {
    return this.#served
  }

  /** It has listed once, or was told that the kind is not to be had. It stays so while the API server is away. */
  get settled(): boolean {
    return this.#state !== 'starting'
  }

  /** Since the last list, event, bookmark or clean end of a watch. Nothing, for a kind that is not being watched. */
  get ageMs(): number | undefined {
    return this.#hasListed ? performance.now() - this.#heardAt : undefined
  }

  get isForbidden(): boolean {
    return this.#state === 'frozen' || this.#state === 'forbidden'
  }

  /** A new policy has changed what records keep, and the list for it is still to come. */
  get isOutdated(): boolean {
    return this.#state === 'synced' && this.#listedSpecs !== this.#keepsSpecs
  }

  get #keepsSpecs(): boolean {
    return this.context.store.catalogue.keptSpecs.has(this.spec.type.id)
  }

  get #hasListed(): boolean {
    return this.#state === 'synced' || this.#state === 'frozen'
  }

  holds(identity: string): boolean {
    return this.#held.has(identity)
  }

  /** Ends the list or watch that is under way, and starts over. */
  listAgain(): void {
    this.#interrupt.abort()
  }

  async run(stop: AbortSignal): Promise<void> {
    stop.addEventListener('abort', () => this.#interrupt.abort())
    while (!stop.aborted) {
      this.#interrupt = new AbortController()
      this.#resourceVersion = undefined
      await this.#follow(this.#interrupt.signal)
    }
  }

  async #follow(signal: AbortSignal): Promise<void> {
    const stopped = (): boolean => signal.aborted
    while (!stopped()) {
      let pauseMs: number
      try {
        this.#resourceVersion ??= await this.#listAndLog(signal)
        pauseMs = await this.#watch(this.#resourceVersion, signal)
      } catch (error) {
        if (stopped()) return
        pauseMs = this.#recover(error)
      }
      await sleep(pauseMs, undefined, { signal }).catch(() => undefined)
    }
  }

  /** Objects stay in the store throughout, and those that were deleted meanwhile go at the end. */
  async list(signal: AbortSignal): Promise<string> {
    const [listed, keepsSpecs] = [new Set<string>(), this.#keepsSpecs]
    const version = await this.#listServedVersion(signal, item => {
      const resource = this.#decode(item)
      if (resource) listed.add(this.#put(resource))
    })
    this.#keepOnly(listed)
    this.#listedSpecs = keepsSpecs
    this.#heardAt = performance.now()
    // The right to list may be back without the right to watch.
    if (this.#state !== 'frozen') this.#setState('synced')
    return version
  }

  /** Whether an error says that the kind is not installed or not permitted, and the watch can be done without. */
  toleratesRefusal(error: unknown): error is ApiError {
    return !this.spec.required && hasStatus(error, 403, 404)
  }

  /** Removes this watch's objects from the store. */
  clear(): void {
    this.#keepOnly(new Set())
  }

  async #listServedVersion(signal: AbortSignal, take: (item: unknown) => void): Promise<string> {
    let notFound: unknown
    for (const version of versionsOf(this.spec.type)) {
      const type = { ...this.spec.type, version }
      try {
        const resourceVersion = await listItems(this.context.api, { ...this.spec, type }, signal, take)
        this.#served = type
        return resourceVersion
      } catch (error) {
        if (!hasStatus(error, 404)) throw error
        notFound = error
      }
    }
    throw notFound
  }

  async #listAndLog(signal: AbortSignal): Promise<string> {
    const started = performance.now()
    const version = await this.list(signal)
    const ms = Math.round(performance.now() - started)
    this.context.log.info({ resource: nameOf(this.spec), objects: this.#held.size, ms }, 'listed')
    return version
  }

  async #watch(resourceVersion: string, signal: AbortSignal): Promise<number> {
    const { api, timing } = this.context
    const seconds = Math.round(
      timing.watchSeconds * (isReviewedKind(this.spec.type) ? 1 : UNHURRIED_FACTOR) * (1 + Math.random()),
    )
    const started = Date.now()
    for await (const event of watchEvents(
      api,
      { ...this.spec, type: this.#served },
      {
        resourceVersion,
        seconds,
        graceMs: timing.graceMs,
        signal,
        onOpen: () => this.#opened(),
      },
    )) {
      const resource = event.type === 'BOOKMARK' ? undefined : this.#decode(event.object)
      if (resource && event.type !== 'DELETED') this.#put(resource)
      else if (resource && this.#held.delete(identityOf(resource))) this.sink.drop(identityOf(resource))
      this.#resourceVersion = event.resourceVersion
      this.#heard()
    }
    // A clean close is normal, but one that comes at once must not turn into a busy loop.
    if (Date.now() - started < 1000) return this.#backOff()
    this.#heard()
    return 0
  }

  #opened(): void {
    this.#refusals.count = 0
    this.#setState('synced')
  }

  #heard(): void {
    this.#failures = 0
    this.#heardAt = performance.now()
  }

  #recover(error: unknown): number {
    const { log } = this.context
    const resource = nameOf(this.spec)
    if (this.toleratesRefusal(error)) return this.#refused(error.status)
    if (this.#hasListed && hasStatus(error, 403)) return this.#refused(403)
    // 504 is "resource version too large", from a server that was restored to an earlier state.
    if (hasStatus(error, 410, 504)) {
      log.info({ resource }, 'watch history has run out; listing again')
      this.#resourceVersion = undefined
    } else {
      log.warn({ resource, cause: messageOf(error) }, 'cannot list or watch; will try again')
    }
    return Math.max(this.#backOff(), error instanceof ApiError ? error.retryAfterMs : 0)
  }

  #backOff(): number {
    const { firstRetryMs, longestRetryMs } = this.context.timing
    return Math.min(longestRetryMs, firstRetryMs * 2 ** this.#failures++) * (0.5 + Math.random() / 2)
  }

  /** A kind that is gone has no objects. One that is forbidden still has them, and forgetting them would lift denials. */
  #refused(status: number): number {
    if (this.#refusals.status !== status) this.#refusals = { status, count: 0 }
    if (this.#hasListed && this.#refusals.count++ < REFUSALS_TO_DOUBT) return this.#backOff()
    this.#setState(status === 404 ? 'absent' : this.#hasListed ? 'frozen' : 'forbidden')
    this.#resourceVersion = undefined
    if (!this.#hasListed) this.clear()
    return this.context.timing.unavailableRetryMs
  }

  #setState(state: Exclude<State, 'starting'>): void {
    if (state === this.#state) return
    const { log, store } = this.context
    const resource = nameOf(this.spec)
    const unknown = 'kind is unknown; the rules that need it stay quiet'
    if (state === 'absent') log.info({ resource, reason: 'not installed' }, unknown)
    else if (state === 'forbidden') log.warn({ resource, reason: 'not permitted' }, unknown)
    else if (state === 'frozen')
      log.error({ resource, reason: 'not permitted' }, 'the right to a kind is lost; keeping its last known state')
    else if (this.#state !== 'starting') log.info({ resource }, 'kind is now visible')
    this.#state = state
    if (!isWholeKind(this.spec)) return
    // What a frozen view lacks may have been created since: it is unknown, not missing.
    if (state === 'frozen') store.freeze(this.spec.type.id)
    else store.setKnown(this.spec.type.id, state === 'synced')
  }

  #put(resource: Resource): string {
    const identity = identityOf(resource)
    this.sink.put(resource)
    this.#held.add(identity)
    return identity
  }

  #keepOnly(identities: Set<string>): void {
    const before = this.#held
    this.#held = identities
    for (const identity of before) if (!identities.has(identity)) this.sink.drop(identity)
  }

  /** One odd object must not stop the watch. */
  #decode(raw: unknown): Resource | undefined {
    try {
      const resource = this.context.store.catalogue.completed(this.spec.type.decode(raw, 'default'), raw)
      if (isReviewedKind(this.spec.type) && resource.uid) this.context.seenVersions?.note(resource.uid, versionOf(raw))
      return resource
    } catch (error) {
      this.context.log.error(
        { resource: nameOf(this.spec), cause: messageOf(error) },
        'skipped an object that cannot be read',
      )
      return undefined
    }
  }
}
