import type { Verdict } from '../engine/review.js'
import type { Finding } from '../model/finding.js'
import { DOCTOR_PROBE } from '../toolkit/ownership.js'
import { LABELS_UNSEEN } from '../toolkit/policy-scope.js'
import { inTurns, mapDefined } from '../util/collections.js'
import { clip, counted, listOf, printable } from '../util/text.js'
import type { AdmissionRequest } from './admission-request.js'
import type { Skipped } from './decide.js'
import { ruleIds, ruleListsOf, shown } from './rule-lists.js'
import { warningLine, warningsFor } from './warnings.js'

export interface AdmissionReview {
  readonly apiVersion: 'admission.k8s.io/v1'
  readonly kind: 'AdmissionReview'
  readonly response: {
    readonly uid: string
    readonly allowed: boolean
    readonly status?: { readonly code: 403; readonly reason: 'Forbidden'; readonly message: string } | undefined
    readonly warnings?: readonly string[] | undefined
    readonly auditAnnotations?: Readonly<Record<string, string>> | undefined
  }
}

const MAY_MISS = 'a conflicting write of the last moments may have been missed.'
const DOUBTS = {
  claim: `The reservation failed, so ${MAY_MISS}`,
  confirm: 'Another object could not be read live, so this verdict may be out of date.',
  view: `The watch is behind or down, so ${MAY_MISS}`,
}

// The message is copied into Events, the status of Argo CD and Flux, and the audit log.
const DENIAL_BYTES = 4000
const LINE_LENGTH = 900

function linesOf({ rule, field, message, fix }: Finding): string {
  return [`- [${rule}] ${field}: ${message}`, `  Fix: ${fix}`]
    .map(line => clip(printable(line), LINE_LENGTH))
    .join('\n')
}

/** kubectl shows the message alone, so it holds every finding that fits, and counts the rest. */
function denialMessage(denials: readonly Finding[]): string {
  const shown = new Map<Finding, string>()
  let bytes = 0
  // Rules take turns, so that many faults of one kind do not push out the only one of another.
  for (const denial of inTurns(denials, ({ rule }) => rule)) {
    const lines = linesOf(denial)
    bytes += Buffer.byteLength(lines)
    if (bytes > DENIAL_BYTES && shown.size > 0) break
    shown.set(denial, lines)
  }
  const subject = denials[0] ? `${denials[0].object.kind} ${denials[0].object.key}` : ''
  const rest = denials.length - shown.size
  return [
    printable(`${subject} has ${counted(denials.length, 'fault')}:`),
    ...mapDefined(denials, denial => shown.get(denial)),
    ...(rest > 0 ? [`${counted(rest, 'more fault')} did not fit. Run ingress-guard check to see them.`] : []),
  ].join('\n')
}

/** One line for all frozen kinds, since a lost binding takes a dozen at once. */
function forbiddenNotices(forbidden: NonNullable<Verdict['forbidden']>): string[] {
  const frozen = forbidden.filter(({ frozenAt }) => frozenAt !== undefined)
  const notices = frozen.length < forbidden.length ? [LABELS_UNSEEN] : []
  if (frozen.length > 0) {
    const since = new Date(Math.min(...frozen.map(({ frozenAt = Infinity }) => frozenAt))).toISOString().slice(0, 16)
    const names = listOf(
      frozen.map(({ resource }) => resource),
      'and',
      3,
    )
    notices.push(
      `The webhook may no longer list ${names}, so this verdict may rest on their state of ${since}Z. Ask the cluster's administrators to restore that right.`,
    )
  }
  return notices.map(notice => warningLine('not-permitted', notice))
}

function noticesOf({ failures, degraded, forbidden }: Verdict): string[] {
  const notices = [
    failures.length > 0 &&
      warningLine('internal-error', `Skipped after an internal error: ${ruleIds(failures).join(', ')}.`),
    degraded && warningLine('decided-on-cache', `${DOUBTS[degraded.step]} Cause: ${degraded.cause}`),
    ...(forbidden ? forbiddenNotices(forbidden) : []),
  ]
  return notices.filter(notice => typeof notice === 'string')
}

/** In every mode, or a silent webhook could not be told from a dead one. */
function answerToDoctor({ object, effectivePolicy }: Verdict): string[] {
  const token = object.annotations.get(DOCTOR_PROBE)
  return token ? [warningLine('doctor', `${token} mode ${effectivePolicy.mode}`)] : []
}

/** Fixed keys with rule ids in the values: the API server drops keys that it does not like. */
function auditAnnotationsOf(verdict: Verdict): Record<string, string> | undefined {
  const entries = Object.entries(ruleListsOf(verdict))
  return entries.length > 0 ? Object.fromEntries(entries.map(([key, items]) => [key, items.join(',')])) : undefined
}

function skippedResponse({ uid }: AdmissionRequest, { unreadable, deletion }: Skipped): AdmissionReview['response'] {
  if (!unreadable) return { uid, allowed: true, warnings: deletion?.warnings }
  const warning = warningLine('not-reviewed', `Admitted without a review, as it cannot be read: ${unreadable}`)
  return { uid, allowed: true, warnings: [warning] }
}

function reviewedResponse({ uid, dryRun }: AdmissionRequest, verdict: Verdict): AdmissionReview['response'] {
  const [denied, warned] = [shown(verdict, 'deny'), shown(verdict, 'warn')]
  const notices = verdict.effectivePolicy.mode === 'audit' ? [] : noticesOf(verdict)
  const warnings = warningsFor(warned, dryRun ? [...answerToDoctor(verdict), ...notices] : notices)
  return {
    uid,
    allowed: denied.length === 0,
    // On 409 or 422, `kubectl apply --force` would delete the live object.
    status: denied.length > 0 ? { code: 403, reason: 'Forbidden', message: denialMessage(denied) } : undefined,
    warnings: warnings.length > 0 ? warnings : undefined,
    auditAnnotations: auditAnnotationsOf(verdict),
  }
}

export function admissionReview(request: AdmissionRequest, result: Verdict | Skipped): AdmissionReview {
  const response = result.object ? reviewedResponse(request, result) : skippedResponse(request, result)
  return { apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', response }
}
