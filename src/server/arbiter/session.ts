import { setTimeout as sleep } from 'node:timers/promises'
import type { ReviewRequest, Verdict } from '../../engine/review.js'
import type { Api } from '../../kube/api.js'
import { identityOfClaim, idOf, pack, shardsOf, type Claim } from '../../kube/claims/claim.js'
import { TOO_SLOW, type Ledger } from '../../kube/claims/ledger.js'
import { versionOf, type Sightings } from '../../kube/claims/sightings.js'
import { within } from '../../kube/deadline.js'
import { identityOf } from '../../model/resources.js'
import type { ClusterStore } from '../../model/store.js'
import { messageOf } from '../../model/text.js'
import { Facts } from './facts.js'
import { denialsOf, Hearing, type Judgement } from './hearing.js'

// A rival is normally stored within milliseconds. This also lets a watch that lags by seconds show that it came and went.
const RIVAL_WAIT_MS = 3000
const LONGEST_PAUSE_MS = 200
const RELEASE_MS = 500

export interface ArbiterOptions {
  readonly api: Api
  readonly store: ClusterStore
  readonly sightings: Sightings
  /** Absent where claims are turned off. Denials are still confirmed. */
  readonly ledger: Ledger | undefined
  readonly claimMs: number
  /** Since the API server was last heard from on the watch of a kind. */
  readonly viewAgeMs: (kind: 'Ingress' | 'Service') => number
}

export interface Case {
  readonly request: ReviewRequest
  /** The two versions as the API server sent them. */
  readonly raw: { readonly object?: unknown; readonly oldObject?: unknown }
  readonly dryRun: boolean
  readonly budgetMs: number
}

export interface Ruling extends Verdict {
  readonly claim?: 'reserved' | 'waiting-for-rival' | undefined
  /** Why the verdict rests on the view alone. */
  readonly degraded?: { readonly step: 'claim' | 'confirm' | 'view'; readonly cause: string } | undefined
}

/** Nothing, if the claim is not among them. */
function without(claims: readonly Claim[], id: string): Claim[] | undefined {
  const others = claims.filter(claim => idOf(claim) !== id)
  return others.length < claims.length ? others : undefined
}

/** Settles one request against the API server: denials are confirmed, and what is newly exclusive is reserved. */
export class Session {
  readonly #facts: Facts
  readonly #hearing: Hearing
  readonly #signal: AbortSignal
  /** The shards that hold its claim, or may: an answer can be lost. */
  readonly #written = new Map<number, string>()
  #judgement: Judgement
  #step: 'claim' | 'confirm' = 'confirm'

  constructor(
    private readonly options: ArbiterOptions,
    private readonly own: Case,
    onView: Verdict,
    signal: AbortSignal,
  ) {
    this.#facts = new Facts(options.api, options.store, options.sightings)
    this.#hearing = new Hearing(own.request, options.store, this.#facts, onView)
    this.#signal = signal
    this.#judgement = { state: 'admissible', verdict: onView }
  }

  async run(locks: readonly string[]): Promise<Ruling> {
    let degraded: Ruling['degraded']
    try {
      await this.#until(() => Promise.resolve(this.#hearing.judge()))
      if (this.#judgement.state === 'admissible' && locks.length > 0) await this.#reserve(locks)
    } catch (error) {
      degraded = {
        step: this.#step,
        cause: this.#signal.aborted ? TOO_SLOW : messageOf(error),
      }
    }
    const judgement = this.#judgement
    if (denialsOf(judgement.verdict).length > 0) await this.#release()
    else if (!degraded) return { ...judgement.verdict, claim: this.#written.size > 0 ? 'reserved' : undefined }
    return judgement.state === 'contested'
      ? this.#askToRetry(judgement.verdict, judgement.claims)
      : { ...judgement.verdict, degraded }
  }

  /** Every request takes its shards in one order, so of those that conflict, one always gets them all. */
  async #reserve(locks: readonly string[]): Promise<void> {
    const { api, ledger, claimMs } = this.options
    const { request, raw, dryRun } = this.own
    if (!ledger || (await this.#willFailAsExisting())) return
    const { kind, key, uid = '' } = request.object
    const [at, manifest] = [api.now(), pack(request.object, raw.object)]
    const base = request.stored && (versionOf(raw.oldObject) ?? '0')

    for (const [shard, hashes] of shardsOf(locks)) {
      const mine: Claim = { kind, key, uid, base, locks: hashes, at, until: at + claimMs, manifest }
      const wanted = new Set(hashes)
      await this.#until(async () => {
        let judgement = this.#judgement
        this.#step = 'claim'
        const edit = (claims: readonly Claim[]): Claim[] | undefined => {
          judgement = this.#hearing.judge(claims.filter(claim => claim.locks.some(lock => wanted.has(lock))))
          if (judgement.state !== 'admissible' || dryRun) return undefined
          this.#written.set(shard, idOf(mine))
          return [...(without(claims, idOf(mine)) ?? claims), mine]
        }
        await ledger.edit(shard, edit, this.#signal)
        return judgement
      })
      if (this.#judgement.state !== 'admissible') return
    }
  }

  /** A second create of one name is reviewed before it fails, and its claim would never land. */
  async #willFailAsExisting(): Promise<boolean> {
    const { object, stored } = this.own.request
    if (stored || !this.options.store.find(identityOf(object))) return false
    await this.#facts.read([object], [], this.#signal)
    return this.#facts.exists(object)
  }

  /** Judges until nothing more can be learnt. */
  async #until(judge: () => Promise<Judgement>): Promise<void> {
    let hasRead = new Set<string>()
    for (let pauseMs = 2; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      const judgement = (this.#judgement = await judge())
      if (!('claims' in judgement)) return
      this.#step = 'confirm'
      const { claims } = judgement
      if (judgement.state === 'contested' && claims.every(claim => hasRead.has(idOf(claim)))) {
        if (claims.every(({ at }) => this.options.api.now() > at + RIVAL_WAIT_MS)) return
        await sleep(pauseMs, undefined, { signal: this.#signal })
      }
      await this.#facts.read('read' in judgement ? judgement.read : claims, claims, this.#signal)
      hasRead = new Set(claims.map(idOf))
    }
  }

  /** If this fails, the claims expire. */
  async #release(): Promise<void> {
    const releases = [...this.#written].map(([shard, id]) =>
      within(RELEASE_MS, async signal => this.options.ledger?.edit(shard, claims => without(claims, id), signal)),
    )
    await Promise.allSettled(releases)
  }

  #askToRetry(verdict: Verdict, claims: readonly Claim[]): Ruling {
    const findings = verdict.findings.map(finding => {
      const claim = claims.find(candidate => finding.other && identityOfClaim(candidate) === identityOf(finding.other))
      if (!claim || finding.severity !== 'deny') return finding
      const seconds = Math.max(1, Math.ceil((claim.until - this.options.api.now()) / 1000))
      return {
        ...finding,
        message: `${finding.message} ${claim.key} was admitted a moment ago and is not stored yet.`,
        fix: `Please retry: if ${claim.key} never lands, its claim expires in ${seconds} s. Otherwise: ${finding.fix}`,
      }
    })
    return { ...verdict, findings, claim: 'waiting-for-rival' }
  }
}
