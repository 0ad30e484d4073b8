import fastify, { type FastifyInstance } from 'fastify'
import type { Metrics } from './metrics.js'

export interface OpsOptions {
  readonly metrics: Metrics
  /** Nothing, when ready. */
  readonly whyNotReady: () => string | undefined
}

/** Probes and metrics, over plain HTTP on a port of their own. */
export function buildOps({ metrics, whyNotReady }: OpsOptions): FastifyInstance {
  const app = fastify({ forceCloseConnections: true })
  app.get('/healthz', () => 'ok\n')
  app.get('/readyz', (_request, reply) => {
    const reason = whyNotReady()
    return reply.code(reason ? 503 : 200).send(`${reason ?? 'ok'}\n`)
  })
  app.get('/metrics', async (_request, reply) =>
    reply.type(metrics.registry.contentType).send(await metrics.registry.metrics()),
  )
  return app
}
