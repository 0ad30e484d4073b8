import { createInterface } from 'node:readline'
import { z } from 'zod'
import { ApiError, type Api } from './api.js'
import { pathOf, type Collection } from './feeds.js'

/** The two calls of the watch protocol. */

// A page is decoded in one go, so it must be small enough not to hold up a review.
const PAGE_SIZE = 250

const page = z.object({
  metadata: z.object({ resourceVersion: z.string(), continue: z.string().optional() }),
  items: z.array(z.unknown()).nullish(),
})

const event = z.object({ type: z.enum(['ADDED', 'MODIFIED', 'DELETED', 'BOOKMARK', 'ERROR']), object: z.unknown() })
const versioned = z.object({ metadata: z.object({ resourceVersion: z.string() }) })
const failure = z.object({ code: z.number(), message: z.string().default('') })

export interface Page {
  readonly items: readonly unknown[]
  readonly resourceVersion: string
}

export interface WatchEvent {
  readonly type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK'
  readonly object: unknown
  readonly resourceVersion: string
}

function acceptFor({ metadataOnly }: Collection, as: string): string | undefined {
  return metadataOnly ? `application/json;as=${as};g=meta.k8s.io;v=v1,application/json` : undefined
}

/** The pages form one snapshot of current data. */
export async function* listPages(api: Api, feed: Collection, signal: AbortSignal): AsyncIterable<Page> {
  const { labelSelector, fieldSelector } = feed
  const accept = acceptFor(feed, 'PartialObjectMetadataList')
  let token: string | undefined
  do {
    const query = { labelSelector, fieldSelector, limit: String(PAGE_SIZE), continue: token }
    const { metadata, items } = page.parse(await api.json({ path: pathOf(feed), query, accept, signal }))
    yield { items: items ?? [], resourceVersion: metadata.resourceVersion }
    token = metadata.continue
  } while (token)
}

export interface WatchOptions {
  readonly resourceVersion: string
  /** The server ends the watch after this long. The client gives up `graceMs` later. */
  readonly seconds: number
  readonly graceMs: number
  readonly signal: AbortSignal
}

/** Ends when the server closes the stream. An ERROR event, which is how 410 usually comes, is thrown. */
export async function* watchEvents(api: Api, feed: Collection, options: WatchOptions): AsyncIterable<WatchEvent> {
  const { resourceVersion, seconds, graceMs, signal } = options
  const { labelSelector, fieldSelector } = feed
  const response = await api.open({
    path: pathOf(feed),
    query: {
      labelSelector,
      fieldSelector,
      watch: 'true',
      allowWatchBookmarks: 'true',
      resourceVersion,
      timeoutSeconds: String(seconds),
    },
    accept: acceptFor(feed, 'PartialObjectMetadata'),
    signal,
    silenceMs: seconds * 1000 + graceMs,
  })
  try {
    for await (const line of createInterface({ input: response, crlfDelay: Infinity })) {
      if (!line) continue
      const { type, object } = event.parse(JSON.parse(line))
      if (type === 'ERROR') {
        const { code, message } = failure.parse(object)
        throw new ApiError(code, message)
      }
      yield { type, object, resourceVersion: versioned.parse(object).metadata.resourceVersion }
    }
  } finally {
    response.destroy()
  }
}
