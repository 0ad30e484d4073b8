import { readTextFile } from '../input/files.js'
import { parsePolicy } from '../input/policy.js'
import type { ClusterStore } from '../store/store.js'
import { messageOf } from '../util/text.js'
import type { Observers } from './decision-log.js'

// The kubelet swaps a symlink, which file events miss.
const POLL_MS = 500

/** Keeps a store's policy in step with a file. */
export class PolicyFile {
  #handled: string | undefined
  #lastSeen: string | undefined
  #timer: NodeJS.Timeout | undefined

  constructor(
    private readonly file: string,
    private readonly store: ClusterStore,
    private readonly observers: Observers,
    /** Called with the kinds whose records must now keep more, or may keep less. */
    private readonly readAgain?: (kindIds: readonly string[]) => Promise<void> | void,
  ) {}

  /** Throws if the policy is not valid. Later, a bad edit leaves the last good policy in force. */
  async start(): Promise<void> {
    this.#handled = await readTextFile(this.file)
    await this.#adopt(this.#handled)
    this.#timer = setInterval(() => void this.poll(), POLL_MS).unref()
  }

  stop(): void {
    clearInterval(this.#timer)
  }

  async poll(): Promise<void> {
    const read = await readTextFile(this.file).then(
      text => ({ text, error: undefined }),
      (error: unknown) => ({ text: `\0${messageOf(error)}`, error }),
    )
    // A file that is being written may be empty, and an empty policy enforces everything. So a text must be seen twice.
    const isSettled = read.text === this.#lastSeen
    this.#lastSeen = read.text
    if (!isSettled || read.text === this.#handled) return
    this.#handled = read.text
    if (read.error) this.#keepLastGood(read.error)
    else await this.#load(read.text)
  }

  async #adopt(text: string): Promise<void> {
    const { keptSpecs, reviewedKinds } = this.store.catalogue
    const policy = parsePolicy(this.file, text, this.store.catalogue)
    this.store.setPolicy(policy)
    this.observers.metrics.policyWarnings.set(policy.warnings.length)
    for (const cause of policy.warnings) this.observers.log.warn({ cause }, 'a part of the policy has no effect')
    const changed = reviewedKinds.filter(({ id }) => keptSpecs.has(id) !== this.store.catalogue.keptSpecs.has(id))
    if (changed.length > 0) await this.readAgain?.(changed.map(({ id }) => id))
  }

  async #load(text: string): Promise<void> {
    const { log, metrics } = this.observers
    try {
      await this.#adopt(text)
      metrics.policyReloads.inc({ result: 'loaded' })
      metrics.policyValid.set(1)
      log.info({ mode: this.store.policy.mode }, 'policy reloaded')
    } catch (error) {
      this.#keepLastGood(error)
    }
  }

  #keepLastGood(error: unknown): void {
    const { log, metrics } = this.observers
    metrics.policyReloads.inc({ result: 'failed' })
    metrics.policyValid.set(0)
    log.error({ cause: messageOf(error) }, 'keeping the last good policy')
  }
}
