import { setTimeout as sleep } from 'node:timers/promises'
import { loadState } from '../input/state.js'
import { messageOf } from '../util/text.js'
import { UsageError } from '../util/usage-error.js'
import { Callers } from './callers.js'
import { openLiveCluster, type LiveOptions } from './live-cluster.js'
import { createLog } from './log.js'
import { Metrics } from './metrics.js'
import { buildOps } from './ops.js'
import { PolicyFile } from './policy-file.js'
import type { Runtime } from './runtime.js'
import { openCertificate, type CertificateOptions } from './serving-certificate.js'
import { runAudit } from './start-audit.js'
import { buildWebhook } from './webhook.js'

export interface ServeOptions extends LiveOptions, CertificateOptions {
  readonly state?: readonly string[] | undefined
  readonly policy?: string | undefined
  readonly clientCaFile?: string | undefined
  readonly host: string
  readonly port: number
  readonly opsPort: number
  readonly shutdownDelay: number
  readonly auditInterval: number
  readonly logLevel: string
}

/** Resolves with the webhook's address once both ports listen, and serves until a signal comes. */
export async function runServer(options: ServeOptions, runtime: Runtime): Promise<string> {
  const { host } = options
  const log = createLog(options.logLevel)
  const metrics = new Metrics()
  const { clientCaFile } = options
  const callers = clientCaFile === undefined ? undefined : await Callers.open(clientCaFile, { log, metrics })
  const live = options.state ? undefined : await openLiveCluster(options, { log, metrics }, runtime)
  const certificate = await openCertificate(options, live?.api, { log, metrics })
  const store =
    live?.store ?? (await loadState(options.state ?? [], { catalogue: runtime.catalogue, namespace: 'default' }))
  const readAgain = async (kindIds: readonly string[]): Promise<void> => {
    live?.sync.listAgain(kindIds)
    if (!options.state) return
    const state = await loadState(options.state, { catalogue: store.catalogue, namespace: 'default' })
    for (const resource of state.resources()) store.put(resource)
  }
  const policyFile =
    options.policy === undefined ? undefined : new PolicyFile(options.policy, store, { log, metrics }, readAgain)
  await policyFile?.start()

  let stopping = false
  const waitingFor = (): string[] => live?.sync.waitingFor ?? []
  const whyNotReady = (): string | undefined => {
    if (stopping) return 'shutting down'
    return waitingFor().length > 0
      ? `waiting for the first list of ${waitingFor().join(', ')}`
      : certificate.whyNotReady()
  }
  const isSynced = (): boolean => waitingFor().length === 0
  const [stopAudit, stopWatching] = [new AbortController(), new AbortController()]
  metrics.watchProcess()
  metrics.watchViewSize(() => store.counts)
  metrics.watchOverrides(() => store.policy)
  const webhook = buildWebhook({
    store,
    confirm: live?.confirm,
    forbiddenKinds: live?.forbiddenKinds,
    log,
    metrics,
    tls: certificate.first,
    callers,
    isSynced,
    isStopping: () => stopping,
  })
  // A new context replaces the whole of the old one, so a change of either half must bring the other along.
  let pair = certificate.first
  const renewContext = (next = pair): void => {
    pair = next
    webhook.server.setSecureContext({ ...pair, ca: callers?.ca })
  }
  const ops = buildOps({ metrics, whyNotReady })

  const close = async (): Promise<void> => {
    await webhook.close()
    await ops.close()
    policyFile?.stop()
    stopWatching.abort()
  }
  const shutDown = async (delaySeconds: number): Promise<void> => {
    stopping = true
    stopAudit.abort()
    log.info({ delaySeconds }, 'shutting down')
    // The API server goes on calling until the endpoint is gone, and does not retry.
    await sleep(delaySeconds * 1000)
    await close()
  }

  try {
    const address = await webhook.listen({ host, port: options.port })
    const opsAddress = await ops.listen({ host, port: options.opsPort })
    process.once('SIGTERM', () => void shutDown(options.shutdownDelay))
    process.once('SIGINT', () => void shutDown(0))
    void certificate.run(renewContext, stopWatching.signal)
    void callers?.follow(renewContext, stopWatching.signal)
    void live?.run(stopWatching.signal)
    const audit = {
      store,
      api: live?.api,
      log,
      metrics,
      isSynced: () => isSynced() && !live?.sync.isOutdated,
      namespace: options.namespace,
      leaseMs: runtime.timing.leaderLeaseMs,
      intervalMs: options.auditInterval * 1000,
    }
    if (audit.intervalMs > 0) void runAudit(audit, stopAudit.signal)
    log.info({ webhook: address, ops: opsAddress, namespace: options.namespace }, 'listening')
    return address
  } catch (error) {
    await close()
    throw new UsageError(`${messageOf(error)}; choose another --host, --port or --ops-port`)
  }
}
