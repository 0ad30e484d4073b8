import { setTimeout as sleep } from 'node:timers/promises'
import { inAuditOrder } from '../engine/audit.js'
import { revisionAt } from '../engine/lapsing-overrides.js'
import { reviewStored } from '../engine/review-stored.js'
import type { Notice, Publisher } from '../kube/publish/publisher.js'
import { inSpareTime } from '../kube/slices.js'
import { compact } from '../model/buckets.js'
import type { Finding } from '../model/finding.js'
import { identityOf, type Resource } from '../model/resource.js'
import type { ClusterStore } from '../store/store.js'
import { concat, groupBy, NONE } from '../util/collections.js'
import { perKey } from '../util/memo.js'
import { messageOf } from '../util/text.js'
import type { Observers } from './decision-log.js'

// The audit works at most about a twentieth of the time.
const REST_FACTOR = 20
// Events age without any change to the cluster.
const LONGEST_REST_MS = 300_000

export interface AuditOptions extends Observers {
  readonly store: ClusterStore
  readonly intervalMs: number
  readonly publishers: readonly Publisher[]
  /** Whether this replica is synced and elected. */
  readonly isOnDuty: () => boolean
}

interface Audit {
  readonly findings: readonly Notice[]
  readonly workMs: number
}

/** Many findings have the same field and the same fix. */
const sharedCopy = perKey(compact)

/** A third of the size of the finding, which matters where every object has some. */
function toNotice({ object, rule, severity, subject, field, message, fix }: Finding): Notice {
  return {
    object,
    rule,
    severity,
    subject: sharedCopy(subject),
    field: sharedCopy(field),
    message: sharedCopy(message),
    fix: sharedCopy(fix),
  }
}

/** Reviews everything that is stored, in slices between which requests are served. */
async function findAll({ store, log }: AuditOptions, signal: AbortSignal): Promise<Audit> {
  const started = performance.now()
  // By identity: an object that is deleted and made again meanwhile is met twice.
  const byObject = new Map<string, readonly Notice[]>()
  const auditOne = (object: Resource): void => {
    const found = store.catalogue.isReviewed(object) ? reviewStored(object, store, Date.now()).findings : NONE
    if (found.length > 0)
      byObject.set(identityOf(object), found.filter(({ severity }) => severity !== 'info').map(toNotice))
  }
  const workMs = await inSpareTime(store.resources(), auditOne, signal)
  // The order of the store differs between replicas, and what is published must not.
  const findings = concat(byObject.values(), found => found)
  log.info({ findings: findings.length, ms: Math.round(performance.now() - started) }, 'audited')
  return { findings: findings.sort((a, b) => inAuditOrder(a.object, b.object)), workMs }
}

/** Returns whether everything was published. */
async function publish(findings: readonly Notice[], options: AuditOptions, signal: AbortSignal): Promise<boolean> {
  const { metrics, log, publishers, isOnDuty } = options
  metrics.auditFindings.reset()
  for (const [rule, own] of groupBy(findings, ({ rule }) => rule)) {
    for (const [severity, { length }] of groupBy(own, ({ severity }) => severity))
      metrics.auditFindings.set({ rule, severity }, length)
  }
  metrics.auditFinishedAt.setToCurrentTime()
  const outcomes = publishers.map(publisher =>
    publisher.publish(findings, isOnDuty, signal).catch((error: unknown) => {
      if (!signal.aborted)
        log.warn({ resource: publisher.resource, cause: messageOf(error) }, 'cannot publish findings')
      return false
    }),
  )
  return !(await Promise.all(outcomes)).includes(false)
}

/** Audits whenever the cluster or the policy has changed or an override has expired, until the signal comes. */
export async function auditInBackground(options: AuditOptions, signal: AbortSignal): Promise<void> {
  const { store, intervalMs, isOnDuty, metrics, log } = options
  const stopped = (): boolean => signal.aborted
  let last: { revision: string; at: number; audit: Audit; published: boolean } | undefined
  while (!stopped()) {
    let restMs = Math.min(intervalMs, 1000)
    try {
      if (isOnDuty()) {
        const [revision, at, catalogue] = [revisionAt(store, Date.now()), performance.now(), store.catalogue]
        restMs = intervalMs
        if (last?.revision !== revision || at - last.at > LONGEST_REST_MS) {
          // Or the findings of two audits would be in memory at once.
          last = undefined
          last = { revision, at, audit: await findAll(options, signal), published: false }
          // New custom rules may have met records that were read without what they need.
          if (store.catalogue !== catalogue) continue
          restMs = Math.max(intervalMs, Math.min(LONGEST_REST_MS, REST_FACTOR * last.audit.workMs))
        }
        last.published ||= await publish(last.audit.findings, options, signal)
      } else {
        last = undefined
        metrics.auditFindings.reset()
      }
    } catch (error) {
      if (!stopped()) log.error({ err: error }, 'the background audit failed')
    }
    await sleep(restMs, undefined, { signal }).catch(() => undefined)
  }
}
