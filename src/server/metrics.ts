import { collectDefaultMetrics, Counter, Histogram, Registry } from 'prom-client'

/** Labels take only values from fixed sets, never a user's text. */
export class Metrics {
  readonly registry = new Registry()

  readonly reviews = new Counter({
    name: 'ingress_guard_reviews_total',
    help: 'Admission requests, by kind and result.',
    labelNames: ['kind', 'result'],
    registers: [this.registry],
  })

  readonly findings = new Counter({
    name: 'ingress_guard_findings_total',
    help: 'Findings at admission, by rule and severity.',
    labelNames: ['rule', 'severity'],
    registers: [this.registry],
  })

  readonly ruleErrors = new Counter({
    name: 'ingress_guard_rule_errors_total',
    help: 'Rules that threw and were skipped.',
    labelNames: ['rule'],
    registers: [this.registry],
  })

  readonly reviewSeconds = new Histogram({
    name: 'ingress_guard_review_duration_seconds',
    help: 'Time from a parsed request to its decision.',
    buckets: [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.01, 0.05, 0.25, 1, 5],
    registers: [this.registry],
  })

  watchProcess(): void {
    collectDefaultMetrics({ register: this.registry })
  }
}
