import type { Logger } from 'pino'
import type { Verdict } from '../engine/review.js'
import { nameOfKind } from '../model/kind.js'
import { keyOf } from '../model/resource.js'
import type { ClusterStore } from '../store/store.js'
import { NONE } from '../util/collections.js'
import type { AdmissionRequest } from './admission-request.js'
import type { Skipped } from './decide.js'
import type { DeletionNotice } from './deletion.js'
import { deniedHosts, type DeniedHosts } from './denied-hosts.js'
import type { Metrics } from './metrics.js'
import { ruleListsOf } from './rule-lists.js'

export interface Observers {
  readonly log: Logger
  readonly metrics: Metrics
}

function count(verdict: Verdict, uid: string, { log, metrics }: Observers): void {
  for (const { rule, severity, wouldDeny, undecided } of verdict.findings) {
    metrics.findings.inc({ rule, severity })
    if (undecided === 'failed') metrics.ruleErrors.inc({ rule })
    if (wouldDeny) metrics.wouldDeny.inc({ rule })
  }
  if (verdict.reservation) metrics.reservations.inc({ result: verdict.reservation })
  if (verdict.degraded) metrics.degraded.inc({ step: verdict.degraded.step })
  for (const { resource } of verdict.forbidden ?? []) metrics.forbiddenDecisions.inc({ resource })
  for (const { rule } of verdict.waived) metrics.waivers.inc({ rule })
  for (const { rule, error } of verdict.failures) {
    metrics.ruleErrors.inc({ rule })
    log.error({ uid, rule, err: error }, 'rule failed and was skipped')
  }
}

function kindNameOf({ kind: { group, kind } }: AdmissionRequest, { catalogue }: ClusterStore): string {
  const known = catalogue.findKind(group, kind)
  return known ? nameOfKind(known) : kind
}

/** Apart from the reviews, whose series say what a policy would deny. */
function recordDeletion(
  request: AdmissionRequest,
  kind: string,
  notice: DeletionNotice,
  { log, metrics }: Observers,
): void {
  const { uid, namespace, name, userInfo, dryRun } = request
  const { result, key = keyOf(namespace ?? '', name ?? ''), error } = notice
  metrics.deletions.inc({ kind, result })
  const line = { uid, kind, object: key, user: userInfo?.username, dryRun: dryRun ?? false, result }
  if (error === undefined) log.info(line, 'deletion')
  else log.error({ ...line, err: error }, 'deletion')
}

/** A failure here must not fail the call: under `failurePolicy: Ignore` that would admit what was denied. */
function hostsOf(verdict: Verdict, uid: string, store: ClusterStore, log: Logger): DeniedHosts {
  const denials = verdict.findings.filter(({ severity, wouldDeny }) => severity === 'deny' || wouldDeny)
  try {
    return deniedHosts(denials, store, verdict.isRefusedAtOnce ?? false)
  } catch (error) {
    log.error({ uid, err: error }, 'cannot name the hosts of a denial')
    return {}
  }
}

/** One line per decision. It names rules, objects and hosts. Messages quote annotation values, so they stay out. */
export function recordDecision(
  request: AdmissionRequest,
  decided: Verdict | Skipped,
  ms: number,
  observers: Observers & { readonly store: ClusterStore },
): void {
  const kind = kindNameOf(request, observers.store)
  if (!decided.object && decided.deletion) {
    recordDeletion(request, kind, decided.deletion, observers)
    return
  }
  const { log, metrics, store } = observers
  const verdict = decided.object && decided
  const lists = verdict && ruleListsOf(verdict)
  const result = !lists ? 'skipped' : lists.denied ? 'denied' : lists.warned ? 'warned' : 'allowed'
  const outcome = lists?.wouldDeny && !lists.denied ? 'would-deny' : result
  const hosts = verdict && (lists?.denied ?? lists?.wouldDeny) && hostsOf(verdict, request.uid, store, log)

  const dry_run = String(request.dryRun ?? false)
  metrics.decisions.inc({ outcome, dry_run })
  for (const rule of lists?.denied ?? NONE) metrics.denials.inc({ rule, outcome: 'denied', dry_run })
  for (const rule of lists?.wouldDeny ?? NONE) metrics.denials.inc({ rule, outcome: 'would-deny', dry_run })
  metrics.reviews.inc({ kind: verdict ? kind : 'other', result })
  metrics.reviewSeconds.observe(ms / 1000)
  if (verdict) count(verdict, request.uid, observers)
  log.info(
    {
      uid: request.uid,
      operation: request.operation,
      kind,
      object: verdict?.object.key ?? keyOf(request.namespace ?? '', request.name ?? ''),
      user: request.userInfo?.username,
      dryRun: request.dryRun ?? false,
      mode: verdict?.effectivePolicy.mode,
      result,
      ...lists,
      ...hosts,
      claim: verdict?.reservation,
      cause: verdict?.degraded?.cause,
      unreadable: decided.object ? undefined : decided.unreadable,
      ms: Math.round(ms * 100) / 100,
    },
    'decision',
  )
}
