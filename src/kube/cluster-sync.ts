import { setMaxListeners } from 'node:events'
import { messageOf } from '../model/text.js'
import { ClusterError } from './credentials.js'
import { clusterFeeds, nameOf } from './feeds.js'
import { Reflector, type ReflectorContext } from './reflector.js'

/** Fills a store from a cluster, once or for good. */
export class ClusterSync {
  readonly #reflectors: readonly Reflector[]
  readonly #stop = new AbortController()

  constructor(private readonly context: ReflectorContext) {
    this.#reflectors = clusterFeeds.map(feed => new Reflector(feed, context))
    setMaxListeners(0, this.#stop.signal)
  }

  /** The feeds whose first list is still to come. */
  get waitingFor(): string[] {
    return this.#reflectors.filter(({ settled }) => !settled).map(({ feed }) => nameOf(feed))
  }

  watch(): void {
    for (const reflector of this.#reflectors) void reflector.run(this.#stop.signal)
  }

  stop(): void {
    this.#stop.abort()
  }

  /** Returns the feeds that were not permitted. */
  async listOnce(): Promise<string[]> {
    const forbidden = await Promise.all(this.#reflectors.map(reflector => this.#list(reflector)))
    return forbidden.flat()
  }

  async #list(reflector: Reflector): Promise<string[]> {
    try {
      await reflector.list(this.#stop.signal)
      return []
    } catch (error) {
      if (reflector.toleratesRefusal(error)) return error.status === 403 ? [nameOf(reflector.feed)] : []
      this.stop()
      throw new ClusterError(`cannot list ${nameOf(reflector.feed)} at ${this.context.api.server}: ${messageOf(error)}`)
    }
  }
}
