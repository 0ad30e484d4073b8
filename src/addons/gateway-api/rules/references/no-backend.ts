import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { route, SPECIFICATION, WEB } from '../../examples.js'
import type { AnyRoute } from '../../records.js'

/** The filters that can answer a request themselves. */
const ANSWERING = ['RequestRedirect', 'ExtensionRef', 'CORS']

function* faultsOf({ kind, spec }: AnyRoute): Iterable<Fault> {
  if (spec.rules.length === 0)
    yield {
      subject: '',
      field: 'spec.rules',
      message: `This ${kind} has no rules, so it routes nothing.`,
      fix: 'Add a rule with backendRefs.',
    }
  const isHttp = kind === 'HTTPRoute' || kind === 'GRPCRoute'
  const effect = isHttp ? 'its requests get a 500 or 503' : 'its connections are refused'
  for (const { matches, filters, backends, field } of spec.rules) {
    if (backends.some(({ weight }) => weight !== 0) || filters.some(({ type }) => ANSWERING.includes(type))) continue
    const subject = matches.map(({ path }) => path.value).join(' ')
    yield backends.length > 0
      ? {
          subject,
          field: `${field}.backendRefs`,
          message: `Every backend of this rule has weight 0, so ${effect}.`,
          fix: 'Give one of them a weight above 0.',
        }
      : {
          subject,
          field,
          message: `This rule has no backend${kind === 'HTTPRoute' ? ' and no redirect' : ''}, so ${effect}.`,
          fix: 'Add backendRefs. If the next rule has them, remove the dash that splits the two.',
        }
  }
}

export const ruleWithoutBackend = defineRule({
  id: 'gateway-rule-without-backend',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'A rule has no backend and no filter that answers, or all its weights are 0.',
  why: 'The rule keeps its matches and answers them with an error. Waive this where a path is blocked on purpose.',
  source: SPECIFICATION,
  examples: () => ({
    bad: [route('shop/site', { rules: [{ backendRefs: [{ ...WEB, weight: 0 }] }] })],
    good: [route('shop/site', { rules: [{ backendRefs: [WEB, { name: 'canary', port: 80, weight: 0 }] }] })],
  }),
  gatewayRoute: faultsOf,
  portRoute: faultsOf,
})
