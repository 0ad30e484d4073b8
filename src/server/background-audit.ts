import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import { auditedObjects } from '../engine/audit.js'
import { reviewStored } from '../engine/review.js'
import type { Publisher } from '../kube/publish/publisher.js'
import type { Finding } from '../model/finding.js'
import { identityOf, isReviewed } from '../model/resources.js'
import type { ClusterStore } from '../model/store.js'
import { messageOf } from '../model/text.js'
import type { Observers } from './decision-log.js'

// The longest that a review waits for the audit.
const SLICE_MS = 1
// The audit takes at most about a twentieth of the time.
const REST_FACTOR = 20
// Overrides expire and Events age without any change to the cluster.
const LONGEST_REST_MS = 300_000

export interface AuditOptions extends Observers {
  readonly store: ClusterStore
  readonly intervalMs: number
  readonly publishers: readonly Publisher[]
  /** Whether this replica is synced and elected. */
  readonly isOnDuty: () => boolean
}

/** Reviews everything that is stored, in slices between which requests are served. */
async function findAll({ store }: AuditOptions, signal: AbortSignal): Promise<Finding[]> {
  const findings: Finding[] = []
  let sliceEnd = 0
  for (const identity of auditedObjects(store).map(identityOf)) {
    if (performance.now() > sliceEnd) {
      await nextTurn(undefined, { signal })
      sliceEnd = performance.now() + SLICE_MS
    }
    const object = store.find(identity)
    if (object && isReviewed(object)) findings.push(...reviewStored(object, store, Date.now()).findings)
  }
  return findings.filter(({ severity }) => severity !== 'info')
}

/** Returns whether everything was published. */
async function publish(findings: readonly Finding[], options: AuditOptions, signal: AbortSignal): Promise<boolean> {
  const { metrics, log, publishers, isOnDuty } = options
  metrics.auditFindings.reset()
  for (const { rule, severity } of findings) metrics.auditFindings.inc({ rule, severity })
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

/** Audits whenever the cluster or the policy has changed, until the signal comes. */
export async function auditInBackground(options: AuditOptions, signal: AbortSignal): Promise<void> {
  const { store, intervalMs, isOnDuty, metrics, log } = options
  const stopped = (): boolean => signal.aborted
  let last: { revision: number; at: number; findings: Finding[]; published: boolean } | undefined
  while (!stopped()) {
    let restMs = Math.min(intervalMs, 1000)
    try {
      if (isOnDuty()) {
        const [revision, at] = [store.revision, performance.now()]
        if (last?.revision !== revision || at - last.at > LONGEST_REST_MS) {
          last = { revision, at, findings: await findAll(options, signal), published: false }
        }
        restMs = Math.max(intervalMs, Math.min(LONGEST_REST_MS, REST_FACTOR * (performance.now() - at)))
        last.published ||= await publish(last.findings, options, signal)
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
