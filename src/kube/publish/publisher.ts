import { createHash } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Logger } from 'pino'
import { z } from 'zod'
import type { Catalogue } from '../../model/catalogue.js'
import type { Finding } from '../../model/finding.js'
import { apiVersionOf } from '../../model/kind.js'
import { keyOf, type Reviewed } from '../../model/resource.js'
import { hasStatus, type Api } from '../api.js'
import { listItems } from '../list-watch.js'
import { giveWay, isSliceOver } from '../slices.js'
import { nameOf, pathOf, type Collection } from '../watch-specs.js'

/** What is published of a finding. */
export type Notice = Pick<Finding, 'object' | 'rule' | 'severity' | 'subject' | 'field' | 'message' | 'fix'>

/** An object that should exist. */
export interface Wanted {
  readonly namespace: string
  readonly name: string
  /** Changes whenever the object should be written again. */
  readonly revision: string
  /** Everything but the metadata. */
  content(): object
}

/** One way of showing findings in the cluster. */
export interface Medium {
  readonly type: Collection['type']
  wanted(findings: readonly Notice[], now: number, catalogue: Catalogue): Iterable<Wanted>
}

const MANAGED_BY = 'app.kubernetes.io/managed-by'
const REVISION = 'ingress-guard/revision'
// A first audit of a large cluster must not flood the API server. What is left goes into the next round.
const PAUSE_MS = 100
const MOST_WRITES = 200

const existing = z.object({
  metadata: z.object({
    namespace: z.string(),
    name: z.string(),
    resourceVersion: z.string(),
    annotations: z.record(z.string(), z.string()).optional(),
  }),
})
type Existing = z.infer<typeof existing>['metadata']

type Write = () => Promise<unknown>

export function digest(...parts: readonly unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16)
}

export function referenceTo(object: Reviewed, catalogue: Catalogue): object {
  const { kind, namespace, name, uid } = object
  return { apiVersion: apiVersionOf(catalogue.kindOf(object)), kind, namespace, name, uid }
}

/** Makes our objects of one kind match the findings. All that it knows is in the cluster, so any replica can go on. */
export class Publisher {
  #refusal: number | undefined

  constructor(
    private readonly medium: Medium,
    private readonly api: Api,
    private readonly catalogue: Catalogue,
    private readonly log: Pick<Logger, 'info' | 'warn'>,
  ) {}

  get resource(): string {
    return nameOf(this.medium)
  }

  /** Returns whether nothing is left to do. */
  async publish(findings: readonly Notice[], mayGoOn: () => boolean, signal: AbortSignal): Promise<boolean> {
    const found = await this.#list(signal)
    return found !== undefined && this.#carryOut(this.#writesFor(findings, found, signal), mayGoOn, signal)
  }

  /** Deletions come first. What is wanted is worked out twice, because keeping it takes a kilobyte per finding. */
  async *#writesFor(
    findings: readonly Notice[],
    found: ReadonlyMap<string, Existing>,
    signal: AbortSignal,
  ): AsyncIterable<Write> {
    const now = Date.now()
    const stale = new Set(found.values())
    for (const { namespace, name } of this.medium.wanted(findings, now, this.catalogue)) {
      if (stale.size === 0) break
      if (isSliceOver()) await giveWay()
      const current = found.get(keyOf(namespace, name))
      if (current) stale.delete(current)
    }
    for (const one of stale) yield () => this.api.json({ method: 'DELETE', path: this.#pathTo(one), signal })
    for (const wanted of this.medium.wanted(findings, now, this.catalogue)) {
      if (isSliceOver()) await giveWay()
      const current = found.get(keyOf(wanted.namespace, wanted.name))
      if (current?.annotations?.[REVISION] !== wanted.revision) yield () => this.#write(wanted, current, signal)
    }
  }

  /** A namespace that refuses a write, for its quota or because it is being deleted, does not hold up the others. */
  async #carryOut(writes: AsyncIterable<Write>, mayGoOn: () => boolean, signal: AbortSignal): Promise<boolean> {
    let [done, refused] = [0, 0]
    let refusal: string | undefined
    for await (const write of writes) {
      if (done === MOST_WRITES || !mayGoOn()) return false
      try {
        await write()
        done++
      } catch (error) {
        if (!hasStatus(error, 400, 403, 404, 409, 422)) throw error
        refusal = error.message
        refused++
      }
      await sleep(PAUSE_MS, undefined, { signal })
    }
    if (refusal) this.log.warn({ resource: this.resource, refused, cause: refusal }, 'some findings were not published')
    return true
  }

  /** Nothing, while the kind is not installed or not permitted. */
  async #list(signal: AbortSignal): Promise<Map<string, Existing> | undefined> {
    const found = new Map<string, Existing>()
    const ours = { type: this.medium.type, labelSelector: `${MANAGED_BY}=ingress-guard`, metadataOnly: true }
    try {
      await listItems(this.api, ours, signal, item => {
        const { metadata } = existing.parse(item)
        found.set(keyOf(metadata.namespace, metadata.name), metadata)
      })
    } catch (error) {
      if (!hasStatus(error, 403, 404)) throw error
      const reason = error.status === 404 ? 'not installed' : 'not permitted'
      if (this.#refusal !== error.status)
        this.log.info({ resource: this.resource, reason }, 'findings are not published as this kind')
      this.#refusal = error.status
      return undefined
    }
    this.#refusal = undefined
    return found
  }

  #write(wanted: Wanted, current: Existing | undefined, signal: AbortSignal): Promise<unknown> {
    const { namespace, name, revision } = wanted
    const marks = { labels: { [MANAGED_BY]: 'ingress-guard' }, annotations: { [REVISION]: revision } }
    const body = {
      ...wanted.content(),
      metadata: { namespace, name, resourceVersion: current?.resourceVersion, ...marks },
    }
    const path = current ? this.#pathTo(current) : pathOf({ type: this.medium.type, namespace })
    return this.api.json({ method: current ? 'PUT' : 'POST', path, body, signal })
  }

  #pathTo({ namespace, name }: Existing): string {
    return `${pathOf({ type: this.medium.type, namespace })}/${name}`
  }
}
