import type { Server } from 'node:https'
import type { TLSSocket } from 'node:tls'
import fastify, { type FastifyError, type FastifyInstance } from 'fastify'
import type { KeyPair } from '../kube/certificates/pem.js'
import { DEFAULT_TIMING } from '../kube/timing.js'
import { parseAdmissionRequest } from './admission-request.js'
import { admissionReview } from './admission-response.js'
import type { Callers } from './callers.js'
import { budgetMs } from './deadline.js'
import { decide, kindToReview, type ReviewDeps } from './decide.js'
import { recordDecision, type Observers } from './decision-log.js'
import { afterReads } from './turns.js'

// A client's body is capped at 3 MiB, and a review holds two objects and the request.
const BODY_LIMIT = 7 * 1024 * 1024
// The API server keeps idle connections for 90 s and does not retry a POST that meets a closed one.
const KEEP_ALIVE_MS = 120_000
// No webhook call may last longer.
const REQUEST_TIMEOUT_MS = 30_000

export interface WebhookOptions extends Observers, ReviewDeps {
  readonly isStopping?: () => boolean
  /** Without one, handshakes fail until the server is given a certificate. */
  readonly tls?: KeyPair | undefined
  /** Without it, anyone gets a review. */
  readonly callers?: Callers | undefined
}

/** Refuses before the body is read. To the API server that is a failed call, and it shows the text of a 403. */
function admitOnly(callers: Callers, app: FastifyInstance<Server>): void {
  app.server.prependListener('secureConnection', (socket: TLSSocket) => callers.connected(socket))
  app.addHook('onRequest', ({ raw: { socket } }, reply, done) => {
    const refusal = callers.refusalOf(socket)
    // The next call then meets the current CAs. Cutting an open connection would fail a write.
    if (refusal !== undefined || callers.isOutdated(socket)) void reply.header('connection', 'close')
    if (refusal === undefined) done()
    else void reply.code(403).type('text/plain').send(refusal)
  })
}

/** Node waits for a connection that never carried a request, and the API server keeps such spares for 90 s. */
function dropUnusedOnClose(app: FastifyInstance<Server>): void {
  const sockets = new Set<TLSSocket>()
  app.server.on('secureConnection', (socket: TLSSocket) => {
    sockets.add(socket)
    socket.once('close', () => sockets.delete(socket))
  })
  app.addHook('preClose', done => {
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy()
    done()
  })
}

export function buildWebhook(options: WebhookOptions): FastifyInstance<Server> {
  const { tls, callers } = options
  const app = fastify({
    // Every handshake may finish, so that a refusal can say why and `doctor` can see the serving certificate.
    https: { ...tls, ...(callers && { ca: callers.ca, requestCert: true, rejectUnauthorized: false }) },
    bodyLimit: BODY_LIMIT,
    keepAliveTimeout: KEEP_ALIVE_MS,
    requestTimeout: REQUEST_TIMEOUT_MS,
    return503OnClosing: false,
  })

  if (callers) admitOnly(callers, app)
  dropUnusedOnClose(app)

  // Objects are read through schemas and never merged, and a 400 for an odd key would block a write.
  app.removeAllContentTypeParsers()
  app.addContentTypeParser('*', { parseAs: 'string' }, app.getDefaultJsonParser('ignore', 'ignore'))

  // An error is a failed call, which the webhook's failurePolicy decides. It is never a denial.
  app.setErrorHandler((error: FastifyError, _request, reply) => {
    const statusCode = error.statusCode ?? 500
    const notJson = error.code === 'FST_ERR_CTP_INVALID_JSON_BODY' || error.code === 'FST_ERR_CTP_EMPTY_JSON_BODY'
    const message =
      statusCode >= 500 ? 'internal error' : notJson ? 'not an AdmissionReview: the body is not JSON' : error.message
    if (statusCode >= 500) options.log.error({ err: error }, 'review failed')
    else options.log.warn({ statusCode, cause: message }, 'bad request')
    return reply.code(statusCode).send({ statusCode, message })
  })

  app.post('/validate', async ({ body, query }, reply) => {
    await afterReads()
    const started = performance.now()
    const request = parseAdmissionRequest(body)
    if (!options.isSynced() && kindToReview(request, options.store.catalogue)) {
      void reply.code(503).header('retry-after', '1')
      return { statusCode: 503, message: 'the view of the cluster is still loading' }
    }
    const pending = decide(request, budgetMs(query, options.confirm?.timing ?? DEFAULT_TIMING), options)
    // Do not await a ready result: other queued reviews would run first and inflate this one's measured time.
    const decision = pending instanceof Promise ? await pending : pending
    // Moves the API server's pooled connections to other replicas before they are closed under it.
    if (options.isStopping?.()) void reply.header('connection', 'close')
    recordDecision(request, decision, performance.now() - started, options)
    return admissionReview(request, decision)
  })
  return app
}
