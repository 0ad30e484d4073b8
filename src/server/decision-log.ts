import type { Logger } from 'pino'
import { keyOf } from '../model/resources.js'
import type { AdmissionRequest } from './admission-request.js'
import { ruleIds, withSeverity } from './admission-response.js'
import type { Decision } from './decide.js'
import type { Metrics } from './metrics.js'

export interface Observers {
  readonly log: Logger
  readonly metrics: Metrics
}

/** One line a decision. It names rules and objects; messages quote annotation values, so they stay out. */
export function recordDecision(
  request: AdmissionRequest,
  decision: Decision,
  ms: number,
  { log, metrics }: Observers,
): void {
  const [denied, warned] = [withSeverity(decision, 'deny'), withSeverity(decision, 'warn')]
  const result = !decision.object ? 'skipped' : denied.length > 0 ? 'denied' : warned.length > 0 ? 'warned' : 'allowed'

  metrics.reviews.inc({ kind: decision.object?.kind ?? 'other', result })
  metrics.reviewSeconds.observe(ms / 1000)
  for (const { rule, severity } of decision.findings) metrics.findings.inc({ rule, severity })
  for (const { rule, error } of decision.failures) {
    metrics.ruleErrors.inc({ rule })
    log.error({ uid: request.uid, rule, err: error }, 'rule failed and was skipped')
  }

  log.info(
    {
      uid: request.uid,
      operation: request.operation,
      kind: request.kind.kind,
      object: decision.object?.key ?? keyOf(request.namespace ?? '', request.name ?? ''),
      user: request.userInfo?.username,
      dryRun: request.dryRun ?? false,
      result,
      denied: denied.length > 0 ? ruleIds(denied) : undefined,
      warned: warned.length > 0 ? ruleIds(warned) : undefined,
      unreadable: decision.unreadable,
      ms: Math.round(ms * 100) / 100,
    },
    'decision',
  )
}
