import type { BoundIngress } from '../model/controller.js'
import { atMost } from '../model/finding.js'
import { ingressesUsing } from '../model/neighbours.js'
import type { Service } from '../model/resources.js'
import type { ClusterStore } from '../model/store.js'
import { StoreView } from '../model/store-view.js'
import { ingressRulesOf } from './catalogue.js'
import { identityOfReport, runIngressRules, type OnRuleError, type Report } from './run-rules.js'

interface ServiceEdit {
  readonly service: Service
  readonly stored: Service | undefined
}

function newFaultsOf(bound: BoundIngress, edit: ServiceEdit, store: ClusterStore, onError: OnRuleError): Report[] {
  const rules = ingressRulesOf(bound.controller).filter(({ readsBackends }) => readsBackends)
  const runWith = (service: Service | undefined): Report[] =>
    runIngressRules(bound, new StoreView(store, bound.ingress, { key: edit.service.key, service }), onError, rules)
  const after = runWith(edit.service)
  if (after.length === 0) return after
  const before = new Set(runWith(edit.stored).map(identityOfReport))
  return after.filter(report => !before.has(identityOfReport(report)))
}

/**
 * What a Service edit newly breaks in the Ingresses that use it. Tools apply Services first, so whatever the Ingress
 * edit that follows can mend only warns: denying both sides would lock the pair.
 */
export function reportsOnUsers(
  edit: ServiceEdit,
  store: ClusterStore,
  skip: (bound: BoundIngress) => boolean,
  onError: OnRuleError,
): Report[] {
  const users = ingressesUsing(edit.service, new StoreView(store)).filter(bound => !skip(bound))
  return users.flatMap(bound =>
    newFaultsOf(bound, edit, store, onError).map(({ rule, fault, severity }) => ({
      rule,
      severity: fault.onService?.alone ? severity : atMost(severity, 'warn'),
      fault: {
        subject: fault.onService?.alone ? fault.subject : `${bound.ingress.key} ${fault.subject}`,
        field: fault.onService?.field ?? 'spec',
        message: `Ingress ${bound.ingress.key} uses this Service: ${fault.message}`,
        fix: fault.fix,
        other: bound.ingress,
      },
    })),
  )
}
