import { setTimeout as sleep } from 'node:timers/promises'
import { createStore } from '../engine/catalogue.js'
import { Api } from '../kube/api.js'
import { Ledger } from '../kube/claims/ledger.js'
import { Sightings } from '../kube/claims/sightings.js'
import { ClusterSync } from '../kube/cluster-sync.js'
import type { ClusterChoice } from '../kube/credentials.js'
import { DEFAULT_TIMING } from '../kube/reflector.js'
import type { ClusterStore } from '../model/store.js'
import { messageOf } from '../model/text.js'
import type { ArbiterOptions } from '../server/arbiter/session.js'
import type { Observers } from '../server/decision-log.js'

// Long enough for the slowest other webhook (30 s) and for a dead watch to be noticed.
const CLAIM_MS = 40_000
const SWEEP_MS = 10_000

export interface LiveOptions extends ClusterChoice {
  readonly namespace: string
  readonly claims: 'on' | 'off'
}

/** What `serve` has when it runs against a cluster. */
export interface LiveCluster {
  readonly store: ClusterStore
  readonly api: Api
  readonly sync: ClusterSync
  readonly arbiter: ArbiterOptions
  /** Watches, and clears away expired claims, until the signal comes. */
  run(signal: AbortSignal): Promise<void>
}

async function sweepClaims(ledger: Ledger, { log }: Observers, signal: AbortSignal): Promise<void> {
  while (await sleep(SWEEP_MS, true, { signal }).catch(() => false)) {
    await ledger
      .sweep(signal)
      .catch((error: unknown) => log.debug({ cause: messageOf(error) }, 'cannot clear away expired claims'))
  }
}

export async function openLiveCluster(options: LiveOptions, observers: Observers): Promise<LiveCluster> {
  const [store, sightings, api] = [createStore(), new Sightings(), await Api.connect(options)]
  const sync = new ClusterSync({ api, store, sightings, log: observers.log, timing: DEFAULT_TIMING })
  const ledger = options.claims === 'on' ? new Ledger(api, options.namespace, sightings) : undefined
  observers.metrics.watchViewAge(() => sync.ages)
  return {
    store,
    api,
    sync,
    arbiter: { api, store, sightings, ledger, claimMs: CLAIM_MS, viewAgeMs: kind => sync.ageOf(kind) },
    async run(signal) {
      signal.addEventListener('abort', () => sync.stop())
      sync.watch()
      if (ledger) await sweepClaims(ledger, observers, signal)
    },
  }
}
