import { balancerOf } from '../model/bound.js'
import type { BoundIngress } from '../model/controller.js'
import { atMost, type Fault, type Severity } from '../model/finding.js'
import { identityOf, type Reviewed, type Service } from '../model/resources.js'
import type { Rule } from '../model/rule.js'
import type { ClusterStore } from '../model/store.js'
import { StoreView, type Change } from '../model/store-view.js'
import { ingressRulesOf, serviceRules } from './catalogue.js'
import { atLevel, type Treatment } from './treatment.js'

/** A fault with the rule that reported it. */
export interface Report {
  readonly rule: Rule
  readonly fault: Fault
  readonly severity: Severity
  /** The object that has the fault. In the review of a Service, it may be an Ingress that uses it. */
  readonly bearer: Reviewed
  /** The load balancer that the fault stops, if others can be on it. */
  readonly sharedBalancer: string | undefined
}

export interface RuleFailure {
  readonly rule: string
  readonly error: unknown
}

/** The same for one fault in two versions of an object. */
export function identityOfReport({ rule, fault }: Report): string {
  return `${rule.id}\n${fault.subject}\n${fault.other ? identityOf(fault.other) : ''}`
}

type Check = (rule: Rule) => Iterable<Fault> | undefined

/** Runs the rules for one review. A rule that throws is noted and skipped, so a bug of ours never denies. */
export class RuleRunner {
  readonly failures = new Map<string, RuleFailure>()

  constructor(
    readonly store: ClusterStore,
    private readonly treatment: Treatment,
  ) {}

  /** Everything that the rules say about one version of an object. */
  version(object: Reviewed, change: Change): Report[] {
    const cluster = new StoreView(this.store, object, undefined, change)
    if (object.kind === 'Service') return this.#forService(object, rule => rule.service?.(object, cluster))
    const bound = this.store.bind(object)
    return this.forIngress(bound, rule => rule.ingress?.(bound, cluster))
  }

  /** What the rules say about the change itself. */
  update(object: Reviewed, stored: Reviewed): Report[] {
    const cluster = new StoreView(this.store, object)
    if (object.kind === 'Service' && stored.kind === 'Service') {
      return this.#forService(object, rule => rule.serviceUpdate?.(object, stored, cluster))
    }
    if (object.kind !== 'Ingress' || stored.kind !== 'Ingress') return []
    const [after, before] = [this.store.bind(object), this.store.bind(stored)]
    return this.forIngress(after, rule => rule.ingressUpdate?.(after, before, cluster))
  }

  forIngress(bound: BoundIngress, check: Check): Report[] {
    const { id, shared } = balancerOf(bound)
    return this.#run(ingressRulesOf(bound), check, bound.ingress, bound.certain, shared ? id : undefined)
  }

  #forService(service: Service, check: Check): Report[] {
    return this.#run(serviceRules, check, service, true, undefined)
  }

  #run(
    rules: readonly Rule[],
    check: Check,
    bearer: Reviewed,
    certain: boolean,
    balancer: string | undefined,
  ): Report[] {
    const reports: Report[] = []
    for (const rule of rules) {
      const level = this.treatment.levelOf(rule)
      if (level === 'off') continue
      const before = reports.length
      try {
        for (const fault of check(rule) ?? []) {
          // A guardrail rests on the policy, not on what a controller does.
          const limit = certain || rule.guardrail ? rule.severity : atMost(rule.severity, 'warn')
          const severity = atLevel(atMost(fault.severity ?? 'deny', limit), rule, level)
          reports.push({
            rule,
            fault,
            severity,
            bearer,
            sharedBalancer: rule.harms === 'balancer' ? balancer : undefined,
          })
        }
      } catch (error) {
        reports.length = before
        this.failures.set(rule.id, { rule: rule.id, error })
      }
    }
    return reports
  }
}
