import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client'
import { stateOf } from '../engine/lapsing-overrides.js'
import type { Policy } from '../model/policy.js'

const OVERRIDE_STATES = ['permanent', 'current', 'expiring', 'expired'] as const
const OUTCOMES = ['allowed', 'warned', 'would-deny', 'denied', 'skipped'] as const

/** Labels take only values from fixed sets, never a user's text. */
export class Metrics {
  readonly registry = new Registry()

  readonly reviews = this.#counter('reviews_total', 'Admission requests, by kind and result.', 'kind', 'result')
  readonly findings = this.#counter('findings_total', 'Findings at admission.', 'rule', 'severity')
  readonly wouldDeny = this.#counter('would_deny_total', "Denials that the policy's mode let through.", 'rule')
  readonly decisions = this.#counter('decisions_total', 'Admission requests, real or dry runs.', 'outcome', 'dry_run')
  readonly denials = this.#counter(
    'denials_total',
    'Requests that a rule denied, or would deny under an enforcing policy.',
    'rule',
    'outcome',
    'dry_run',
  )
  readonly waivers = this.#counter('waivers_total', 'Findings waived by the ignore annotation.', 'rule')
  readonly ruleErrors = this.#counter('rule_errors_total', 'Rules that threw and were skipped.', 'rule')
  readonly deletions = this.#counter('deletions_total', 'Deletions of what routes may need.', 'kind', 'result')
  readonly reviewSeconds = new Histogram({
    name: 'ingress_guard_review_duration_seconds',
    help: 'Time from a parsed request to its decision.',
    buckets: [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.01, 0.05, 0.25, 1, 5],
    registers: [this.registry],
  })

  readonly reservations = this.#counter(
    'claims_total',
    'Requests that made a reservation, or were told to retry.',
    'result',
  )
  readonly degraded = this.#counter(
    'degraded_decisions_total',
    'Decisions on the cache alone, by the step that failed.',
    'step',
  )

  readonly forbiddenDecisions = this.#counter(
    'forbidden_view_decisions_total',
    'Decisions that may rest on a kind that it may not list.',
    'resource',
  )
  readonly refusedCallers = this.#counter(
    'refused_callers_total',
    'Requests without a certificate from the client CA.',
    'reason',
  )

  readonly certificateExpiry = this.#gauge(
    'certificate_expiry_timestamp_seconds',
    'When a certificate ends.',
    'certificate',
  )
  readonly certificateErrors = this.#counter(
    'certificate_errors_total',
    'Failures to load or maintain the certificate.',
  )

  readonly policyReloads = this.#counter('policy_reloads_total', 'Changes of the policy file.', 'result')
  readonly policyValid = this.#gauge('policy_valid', '0 while the file is bad and the last good policy is in force.')
  readonly policyWarnings = this.#gauge('policy_warnings', 'Entries of the policy in force that can have no effect.')

  readonly auditFindings = this.#gauge('audit_findings', 'Findings on stored objects.', 'rule', 'severity')
  readonly auditLeader = this.#gauge('audit_leader', '1 on the replica that audits.')
  readonly auditFinishedAt = this.#gauge('audit_timestamp_seconds', 'When the last background audit ended.')

  constructor() {
    this.policyValid.set(1)
    // A series that is born at 1 hides its first request from increase().
    for (const outcome of OUTCOMES) for (const dry_run of ['false', 'true']) this.decisions.inc({ outcome, dry_run }, 0)
  }

  watchProcess(): void {
    collectDefaultMetrics({ register: this.registry })
  }

  /** `ages` gives milliseconds by resource. */
  watchViewAge(ages: () => ReadonlyMap<string, number>): void {
    const inSeconds = (): [string, number][] => [...ages()].map(([resource, ms]) => [resource, ms / 1000])
    this.#collected(
      'view_age_seconds',
      'Time since the API server was last heard from on a watch.',
      'resource',
      inSeconds,
    )
  }

  watchForbidden(resources: () => readonly string[]): void {
    this.#collected('view_forbidden', '1 while it needs a kind that it may not list or watch.', 'resource', () =>
      resources().map(resource => [resource, 1]),
    )
  }

  watchViewSize(counts: () => ReadonlyMap<string, number>): void {
    this.#collected('view_objects', 'Objects in the view of the cluster.', 'kind', counts)
  }

  /** Read at each scrape, since an override expires without any event. */
  watchOverrides(policy: () => Policy): void {
    this.#collected('overrides', 'Overrides of the policy in force, by how near their end is.', 'state', () => {
      const states = policy().overrides.map(override => stateOf(override, Date.now()))
      return OVERRIDE_STATES.map(state => [state, states.filter(found => found === state).length])
    })
    this.#collected('override_expiry_timestamp_seconds', 'When an override ends, by its index.', 'override', () =>
      policy().overrides.flatMap(({ expires }, index) =>
        expires === undefined ? [] : [[String(index), expires / 1000] as const],
      ),
    )
  }

  #collected(name: string, help: string, label: string, read: () => Iterable<readonly [string, number]>): void {
    new Gauge({
      name: `ingress_guard_${name}`,
      help,
      labelNames: [label],
      registers: [this.registry],
      collect() {
        this.reset()
        for (const [value, number] of read()) this.set({ [label]: value }, number)
      },
    })
  }

  #counter<Label extends string>(name: string, help: string, ...labelNames: Label[]): Counter<Label> {
    return new Counter({ name: `ingress_guard_${name}`, help, labelNames, registers: [this.registry] })
  }

  #gauge<Label extends string>(name: string, help: string, ...labelNames: Label[]): Gauge<Label> {
    return new Gauge({ name: `ingress_guard_${name}`, help, labelNames, registers: [this.registry] })
  }
}
