import { isDeepStrictEqual } from 'node:util'
import { compareSeverity, type Finding } from '../model/finding.js'
import type { Resource, Reviewed } from '../model/resources.js'
import type { ClusterStore } from '../model/store.js'
import { compareText } from '../model/text.js'
import { whyLeaving } from './leaving-holder.js'
import { identityOfReport, runRules, runUpdateRules, type OnRuleError, type Report } from './run-rules.js'
import { reportsOnUsers } from './service-edit.js'

export interface ReviewRequest {
  readonly object: Reviewed
  /** The version that it replaces. */
  readonly stored: Reviewed | undefined
  /** Whether another object is reviewed in the same run, as in `check`. */
  readonly isReviewedToo?: (other: Resource) => boolean
}

export interface RuleFailure {
  readonly rule: string
  readonly error: unknown
}

export interface Review {
  /** Denials first, in a stable order. */
  readonly findings: readonly Finding[]
  readonly failures: readonly RuleFailure[]
}

/** Removing a finalizer must pass, or the object can never go away. */
function isOnlyLeaving({ object, stored }: ReviewRequest): boolean {
  if (!stored || !(object.terminating || stored.terminating)) return false
  return isDeepStrictEqual(object.spec, stored.spec) && isDeepStrictEqual(object.annotations, stored.annotations)
}

function toFinding({ rule, fault, severity }: Report, request: ReviewRequest, alreadyStored: boolean): Finding {
  const { object, isReviewedToo } = request
  const { subject, field, message, fix, other, otherField } = fault
  const finding = {
    rule: rule.id,
    severity,
    object,
    subject,
    field,
    message,
    fix,
    other,
    otherField,
    alreadyStored,
    excused: false,
  }
  if (severity === 'info') return finding
  const leaving = rule.contest && other && whyLeaving(other, object, isReviewedToo?.(other) ?? false)
  if (leaving) return { ...finding, severity: 'warn', fix: leaving, excused: true }
  if (!alreadyStored) return finding
  const note = severity === 'deny' ? ' The stored version has this fault too.' : ''
  return { ...finding, severity: 'warn', message: message + note }
}

/** Of several rivals, the one that keeps the denial up; then the oldest, which usually holds the route. */
function outranks(a: Finding, b: Finding): boolean {
  const order =
    compareSeverity(b.severity, a.severity) ||
    (a.other?.createdAt ?? 0) - (b.other?.createdAt ?? 0) ||
    compareText(a.other?.key ?? '', b.other?.key ?? '')
  return order < 0
}

function isRedundant({ rule, fault }: Report, reports: readonly Report[]): boolean {
  return rule.lastResort === true && reports.some(other => !other.rule.lastResort && other.fault.field === fault.field)
}

function onePerCause(findings: readonly Finding[]): Finding[] {
  const byCause = new Map<string, Finding>()
  for (const finding of findings) {
    const cause = `${finding.rule}\n${finding.subject}`
    const kept = byCause.get(cause)
    if (!kept || outranks(finding, kept)) byCause.set(cause, finding)
  }
  return [...byCause.values()]
}

/** If this object is stored, what will its controller do? Only what the request makes worse is denied. */
export function review(request: ReviewRequest, store: ClusterStore): Review {
  if (isOnlyLeaving(request)) return { findings: [], failures: [] }
  const { object, stored, isReviewedToo } = request
  const failures = new Map<string, RuleFailure>()
  const onError: OnRuleError = ({ id }, error) => failures.set(id, { rule: id, error })

  const reports = runRules(object, store, onError, request)
  const before = new Set(
    stored && reports.length > 0
      ? runRules(stored, store, onError, { ...request, stored: undefined }).map(identityOfReport)
      : [],
  )
  if (stored) reports.push(...runUpdateRules(object, stored, store, onError))
  if (object.kind === 'Service') {
    const edit = { service: object, stored: stored?.kind === 'Service' ? stored : undefined }
    reports.push(...reportsOnUsers(edit, store, ({ ingress }) => isReviewedToo?.(ingress) ?? false, onError))
  }

  // A rule that failed on the stored version cannot tell old faults from new ones.
  const findings = reports
    .filter(report => !failures.has(report.rule.id) && !isRedundant(report, reports))
    .map(report => toFinding(report, request, before.has(identityOfReport(report))))
  return {
    findings: onePerCause(findings).sort((a, b) => compareSeverity(b.severity, a.severity)),
    failures: [...failures.values()],
  }
}

/** A stored object at full severity: no fault is excused for being old, nor as a rename. */
export function reviewStored(object: Reviewed, store: ClusterStore): Review {
  return review({ object, stored: undefined, isReviewedToo: () => true }, store)
}
