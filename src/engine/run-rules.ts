import type { BoundIngress } from '../model/controller.js'
import { atMost, type Fault, type Severity } from '../model/finding.js'
import { identityOf, type Reviewed } from '../model/resources.js'
import type { Rule } from '../model/rule.js'
import type { ClusterStore } from '../model/store.js'
import { StoreView, type Change } from '../model/store-view.js'
import type { ClusterView } from '../model/view.js'
import { ingressRulesOf, serviceRules } from './catalogue.js'

/** A fault with the rule that reported it. */
export interface Report {
  readonly rule: Rule
  readonly fault: Fault
  readonly severity: Severity
}

/** Told of a rule that threw. The rule is skipped, so a bug of ours never denies. */
export type OnRuleError = (rule: Rule, error: unknown) => void

/** The same for one fault in two versions of an object. */
export function identityOfReport({ rule, fault }: Report): string {
  return `${rule.id}\n${fault.subject}\n${fault.other ? identityOf(fault.other) : ''}`
}

function run(
  rules: readonly Rule[],
  check: (rule: Rule) => Iterable<Fault> | undefined,
  limit: Severity,
  onError: OnRuleError,
): Report[] {
  const reports: Report[] = []
  for (const rule of rules) {
    const before = reports.length
    try {
      for (const fault of check(rule) ?? []) {
        reports.push({ rule, fault, severity: atMost(atMost(fault.severity ?? 'deny', rule.severity), limit) })
      }
    } catch (error) {
      reports.length = before
      onError(rule, error)
    }
  }
  return reports
}

export function runIngressRules(
  bound: BoundIngress,
  cluster: ClusterView,
  onError: OnRuleError,
  rules = ingressRulesOf(bound.controller),
): Report[] {
  return run(rules, rule => rule.ingress?.(bound, cluster), bound.certain ? 'deny' : 'warn', onError)
}

/** Everything that the rules say about one version of an object. */
export function runRules(object: Reviewed, store: ClusterStore, onError: OnRuleError, change?: Change): Report[] {
  const cluster = new StoreView(store, object, undefined, change)
  if (object.kind === 'Ingress') return runIngressRules(store.bind(object), cluster, onError)
  return run(serviceRules, rule => rule.service?.(object, cluster), 'deny', onError)
}

/** What the rules say about the change itself. */
export function runUpdateRules(
  object: Reviewed,
  stored: Reviewed,
  store: ClusterStore,
  onError: OnRuleError,
): Report[] {
  const cluster = new StoreView(store, object)
  if (object.kind === 'Service' && stored.kind === 'Service') {
    return run(serviceRules, rule => rule.serviceUpdate?.(object, stored, cluster), 'deny', onError)
  }
  if (object.kind !== 'Ingress' || stored.kind !== 'Ingress') return []
  const [after, before] = [store.bind(object), store.bind(stored)]
  return run(
    ingressRulesOf(after.controller),
    rule => rule.ingressUpdate?.(after, before, cluster),
    after.certain ? 'deny' : 'warn',
    onError,
  )
}
