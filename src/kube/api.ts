import { request as httpRequest, type IncomingMessage } from 'node:http'
import { request as httpsRequest, type RequestOptions } from 'node:https'
import { text } from 'node:stream/consumers'
import type { KubeConfig } from '@kubernetes/client-node'
import { z } from 'zod'
import { clip } from '../model/text.js'

/** An answer of the API server that is no success. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    detail: string,
    readonly retryAfterMs = 0,
  ) {
    super(`HTTP ${status}: ${detail}`)
  }
}

export function hasStatus(error: unknown, ...statuses: readonly number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status)
}

export interface ApiRequest {
  readonly method?: 'GET' | 'POST' | 'PUT' | 'DELETE'
  readonly path: string
  readonly query?: Readonly<Record<string, string | undefined>>
  readonly body?: unknown
  readonly accept?: string | undefined
  readonly signal?: AbortSignal
  /** The request fails after this long without a byte. A dead connection looks like a quiet one. */
  readonly silenceMs?: number
}

// The API server's own limit for a request that is no watch.
const SILENCE_MS = 60_000

const status = z.object({ message: z.string() })

async function toApiError(response: IncomingMessage): Promise<ApiError> {
  const body = await text(response)
  let detail = clip(body.trim(), 200)
  try {
    detail = status.parse(JSON.parse(body)).message
  } catch {
    // A proxy in between answers in plain text.
  }
  return new ApiError(response.statusCode ?? 0, detail, 1000 * (Number(response.headers['retry-after']) || 0))
}

/**
 * Plain JSON from the API server, with the client library's credentials. Its typed clients would turn each object
 * into a class instance that is thrown away at once, and its watch has no timeout.
 */
export class Api {
  constructor(private readonly config: KubeConfig) {}

  get server(): string {
    return this.config.getCurrentCluster()?.server ?? ''
  }

  /** That of the kubeconfig's context. */
  get namespace(): string {
    return this.config.getContextObject(this.config.getCurrentContext())?.namespace ?? 'default'
  }

  /** The body of a successful answer, as a stream. */
  async open(apiRequest: ApiRequest): Promise<IncomingMessage> {
    const { method, path, query = {}, body, accept = 'application/json', signal, silenceMs = SILENCE_MS } = apiRequest
    const url = new URL(this.server.replace(/\/$/, '') + path)
    for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value)
    const options: RequestOptions = {
      method,
      headers: { accept, 'content-type': 'application/json', 'user-agent': 'ingress-guard' },
    }
    // For every request, so that a rotated token is picked up.
    await this.config.applyToHTTPSOptions(options)
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const send = url.protocol === 'http:' ? httpRequest : httpsRequest
      const request = send(url, { ...options, signal, timeout: silenceMs }, resolve)
      request.on('timeout', () => request.destroy(new Error(`the API server was silent for ${silenceMs / 1000} s`)))
      request.on('error', reject).end(body === undefined ? undefined : JSON.stringify(body))
    })
    if ((response.statusCode ?? 0) >= 300) throw await toApiError(response)
    return response
  }

  async json(request: ApiRequest): Promise<unknown> {
    return JSON.parse(await text(await this.open(request)))
  }
}
