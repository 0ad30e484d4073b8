import { isDeepStrictEqual } from 'node:util'
import type { Catalogue } from '../model/catalogue.js'
import { compareSeverity, type Finding } from '../model/finding.js'
import type { Mode } from '../model/policy.js'
import type { Resource, Reviewed } from '../model/resource.js'
import type { Requester } from '../model/view.js'
import type { ClusterStore } from '../store/store.js'
import { StoreView } from '../store/store-view.js'
import { IGNORE } from '../toolkit/ownership.js'
import { concat, groupBy, NONE } from '../util/collections.js'
import { resetReviewMemo } from '../util/memo.js'
import { withCrowdsCounted } from './crowds.js'
import { effectivePolicyOf, type EffectivePolicy } from './effective-policy.js'
import { withLapseNotes } from './lapse-notes.js'
import { whyLeaving } from './leaving-holder.js'
import { onePerCause, withoutRedundant } from './one-per-cause.js'
import { recheckDependents } from './recheck-dependents.js'
import { identityOfFault, RuleRunner, type RuleFailure } from './run-rules.js'
import { waiverFor } from './waivers.js'
import { asWidened, newParts } from './widening.js'

export interface ReviewRequest {
  readonly object: Reviewed
  /** The version that it replaces. */
  readonly stored: Reviewed | undefined
  readonly requester: Requester
  /** Whether another object is reviewed in the same run, as in `check`. */
  readonly isReviewedToo?: (other: Resource) => boolean
  /** The object is the stored one. */
  readonly isAudit?: true
  /** What the object was faulted for before the whole change. Only these faults are then old. */
  readonly formerFaults?: readonly Finding[] | undefined
}

export interface Review {
  /** Denials first, in a stable order. */
  readonly findings: readonly Finding[]
  /** What the ignore annotation took out of `findings`. */
  readonly waived: readonly Finding[]
  readonly failures: readonly RuleFailure[]
}

/** The answer to one request. */
export interface Verdict extends Review {
  readonly object: Reviewed
  readonly effectivePolicy: EffectivePolicy
  /** A gate denied it, so nothing else was looked at. */
  readonly isRefusedAtOnce?: true
  /** In a cluster: what became of the attempt to reserve what the request newly wants. */
  readonly reservation?: 'reserved' | 'waiting-for-rival' | undefined
  /** In a cluster: why the verdict rests on the cached view alone. */
  readonly degraded?: { readonly step: 'claim' | 'confirm' | 'view'; readonly cause: string } | undefined
  /** In a cluster: the kinds that it may rest on and that may not be listed, and when each was last current. */
  readonly forbidden?: readonly { readonly resource: string; readonly frozenAt: number | undefined }[]
}

const NOTHING_FOUND: Review = { findings: NONE, waived: NONE, failures: NONE }

/** Removing a finalizer must pass, or the object can never go away. */
function isOnlyLeaving({ object, stored }: ReviewRequest): boolean {
  if (!stored || !(object.terminating || stored.terminating)) return false
  return isDeepStrictEqual(object.spec, stored.spec) && isDeepStrictEqual(object.annotations, stored.annotations)
}

function hasGrown({ amount = 0 }: Finding, old: Finding): boolean {
  return amount > (old.amount ?? 0)
}

/** Only an enforced denial ends the review. Anything milder would be a way around the other rules. */
function refusalsAtOnce({ object, stored }: ReviewRequest, runner: RuleRunner): Finding[] {
  const denials = runner.gates(object).filter(({ severity }) => severity === 'deny')
  if (denials.length === 0) return denials
  const before = stored ? runner.gates(stored) : NONE
  const isOld = (finding: Finding): boolean =>
    before.some(old => identityOfFault(old) === identityOfFault(finding) && !hasGrown(finding, old))
  return onePerCause(denials.filter(finding => !isOld(finding)))
}

/** The findings of one fault, judged against those of the stored version. */
function againstStored(now: readonly Finding[], before: readonly Finding[] | undefined): Finding[] {
  const old = before?.at(-1)
  if (!before || !old) return [...now]
  const added = newParts(now, before)
  return now.map(finding => {
    // An old fault that is carried onto a load balancer which others share is a new one for them.
    if ((finding.sharedBalancer ?? old.sharedBalancer) !== old.sharedBalancer) return finding
    if (hasGrown(finding, old)) return finding
    return added.length > 0 ? asWidened(finding, added) : { ...finding, alreadyStored: true }
  })
}

/** A fault only warns if its rival is about to give way, or if the stored version had it too. */
function withExcuses(finding: Finding, request: ReviewRequest, catalogue: Catalogue): Finding {
  const { severity, other, message, alreadyStored } = finding
  if (severity === 'info') return finding
  const rival = catalogue.ruleById.get(finding.rule)?.isConflict && other
  const leaving = rival && whyLeaving(rival, request)
  if (leaving) return { ...finding, severity: 'warn', fix: leaving, excused: true }
  if (!alreadyStored) return finding
  const note = severity === 'deny' ? ' The stored version has this fault too.' : ''
  return { ...finding, severity: 'warn', message: message + note }
}

/** Before the policy's mode softens anything. */
export function atFullSeverity(request: ReviewRequest, store: ClusterStore, effectivePolicy: EffectivePolicy): Review {
  resetReviewMemo()
  return reviewBy(new RuleRunner(store, effectivePolicy), request)
}

function reviewBy(runner: RuleRunner, request: ReviewRequest): Review {
  const { object, stored, isReviewedToo, requester, formerFaults } = request
  const { store } = runner
  const found = runner.version(object, request)
  const mayBeOld = found.length > 0
  if (stored) found.push(...runner.update(object, stored))
  found.push(...recheckDependents({ object, before: stored, after: object }, runner, isReviewedToo))
  if (found.length === 0 && runner.failures.size === 0) return NOTHING_FOUND

  const faulting = new Set(found.map(({ rule }) => rule))
  const ofStored =
    stored && mayBeOld ? runner.version(stored, { isReviewedToo, requester }, ({ id }) => faulting.has(id)) : []
  const before = groupBy(formerFaults ?? ofStored, identityOfFault)
  const withoutOwnEdit = new Set(formerFaults && ofStored.map(identityOfFault))
  const faults = groupBy(withoutRedundant(found, store.catalogue), identityOfFault)
  const [findings, waived]: [Finding[], Finding[]] = [[], []]
  for (const fresh of concat(faults, ([identity, now]) => againstStored(now, before.get(identity)))) {
    // A rule that failed on the stored version cannot tell old faults from new ones.
    if (runner.failures.has(fresh.rule)) continue
    const isBystander = withoutOwnEdit.size > 0 && withoutOwnEdit.has(identityOfFault(fresh))
    const finding = withExcuses(isBystander ? { ...fresh, isBystander } : fresh, request, store.catalogue)
    const waiver = waiverFor(finding, store)
    if (waiver === 'granted') waived.push(finding)
    else
      findings.push(
        waiver ? { ...finding, fix: `${finding.fix} The policy does not let ${IGNORE} waive this.` } : finding,
      )
  }
  return {
    findings: onePerCause(findings).sort((a, b) => compareSeverity(b.severity, a.severity)),
    waived: onePerCause(waived),
    failures: [...runner.failures.values()],
  }
}

function inMode(finding: Finding, mode: Mode): Finding {
  if (mode === 'enforce') return finding
  const muted = mode === 'audit'
  if (finding.severity !== 'deny') return { ...finding, muted }
  return {
    ...finding,
    severity: 'warn',
    muted,
    wouldDeny: true,
    message: `${finding.message} This is denied once the policy enforces.`,
  }
}

function reviewUnder(effectivePolicy: EffectivePolicy, request: ReviewRequest, store: ClusterStore): Verdict {
  const { object } = request
  resetReviewMemo()
  const runner = new RuleRunner(store, effectivePolicy)
  const refusals = effectivePolicy.mode === 'enforce' ? refusalsAtOnce(request, runner) : NONE
  if (refusals.length > 0)
    return { ...NOTHING_FOUND, object, findings: refusals, effectivePolicy, isRefusedAtOnce: true }
  const { findings, waived, failures } = isOnlyLeaving(request) ? NOTHING_FOUND : reviewBy(runner, request)
  const inModes = findings
    .map(finding => inMode(finding, effectivePolicy.modeOf(store.catalogue.ruleById.get(finding.rule))))
    .sort((a, b) => compareSeverity(b.severity, a.severity))
  // In an apply, the two sides of each conflict must be paired first.
  const shown = request.isReviewedToo ? inModes : withCrowdsCounted(inModes)
  return { object, findings: shown, waived, failures, effectivePolicy }
}

/** If this object is stored, what will its controller do? Only what the request makes worse is denied. */
export function review(request: ReviewRequest, store: ClusterStore): Verdict {
  const verdict = reviewUnder(
    effectivePolicyOf(request.object, request.requester, new StoreView(store)),
    request,
    store,
  )
  const findings = withLapseNotes(verdict.findings, request, store, later =>
    denialsOf(reviewUnder(later, request, store)),
  )
  return findings === verdict.findings ? verdict : { ...verdict, findings }
}

export function denialsOf({ findings }: Review): Finding[] {
  return findings.filter(({ severity }) => severity === 'deny')
}
