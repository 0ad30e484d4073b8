import type { Fault } from '../../model/finding.js'
import { isIngress } from '../../model/records.js'
import type { Reviewed } from '../../model/resource.js'
import type { ListenedHost } from '../../model/route.js'
import type { Rule } from '../../model/rule.js'
import { isSolver } from '../../toolkit/routing/bound.js'
import { HOST_MATCH } from './grant-syntax.js'

export const GUARDRAIL = {
  severity: 'deny',
  harms: 'others',
  guardrail: 'limit',
  source: 'the policy',
} as const satisfies Partial<Rule>

export const ASK = 'or ask the platform team to change the policy.'

/** An entry for the very name works whatever gave it to its owners, and opens no more than that name. */
export function askForEntry(host: string, path: string, namespace: string): string {
  if (!HOST_MATCH.test(host)) return ASK
  return `or ask the platform team for a hosts entry that gives ${host}${path} to ${namespace} as well. A hand-over needs that first.`
}

// These make an Ingress serve more than its paths say.
const WIDENING = /snippet|\/conditions\.|\/ssl-passthrough$|\/default-backend$|\/use-regex-path-match$/

/** A solver that serves its challenge and nothing else. */
export function isPlainSolver(object: Reviewed): boolean {
  return isIngress(object) && isSolver(object) && ![...object.annotations.keys()].some(key => WIDENING.test(key))
}

export function listenerSeverity({ mayBeForOwner }: ListenedHost): Pick<Fault, 'severity'> {
  return mayBeForOwner ? { severity: 'warn' } : {}
}
