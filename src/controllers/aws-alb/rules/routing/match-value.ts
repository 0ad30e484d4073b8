import type { BoundIngress } from '../../../../model/controller.js'
import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { hasOddPath } from '../../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../../util/text.js'
import { source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { CONDITIONS } from '../triggers.js'
import { builtRules, reachesAws } from './built.js'
import { withPath } from './examples.js'
import { REGEX_FIX } from './path-wildcard.js'
import { LONGEST_VALUE, valuesOf, type RuleValue } from './rule-values.js'

// AWS is on record refusing the first set. The second is all that lies outside the documented one.
const REFUSED = /[()^]/
const UNDOCUMENTED = /[^\w\-.$/~"'@:+&*?]/u

function problemOf({ kind, text }: RuleValue): Pick<Fault, 'message' | 'fix' | 'severity'> | undefined {
  if (text.length > LONGEST_VALUE) {
    const message = `makes a match value of ${text.length} characters; the limit is ${LONGEST_VALUE}`
    return { message, fix: 'Shorten it, with a wildcard if need be.', severity: 'deny' }
  }
  if (kind !== 'path') return undefined
  const refused = REFUSED.exec(text)?.[0]
  if (refused)
    return { message: `is not read as a regex, and contains ${quote(refused)}`, fix: REGEX_FIX, severity: 'deny' }
  const odd = UNDOCUMENTED.exec(text)?.[0]
  if (!odd) return undefined
  const fix = `Keep to letters, digits and _-.$/~"'@:+& or match it with the wildcard ? in an ImplementationSpecific path.`
  return {
    message: `contains ${quote(odd)}, which is not a documented character of path patterns`,
    fix,
    severity: 'warn',
  }
}

/** A Prefix path is also matched with `/*` after it. */
function hasLongValue({ ingress }: BoundIngress): boolean {
  return ingress.paths.some(({ host, path }) => Math.max(host.length, path.length + '/*'.length) > LONGEST_VALUE)
}

export const matchValue = defineRule({
  id: 'alb-match-value',
  severity: 'deny',
  harms: 'balancer',
  summary:
    'A path pattern has a character that AWS refuses, or a host, path or condition value is over 128 characters.',
  why: 'A path is a wildcard pattern unless use-regex-path-match is set. AWS refuses the rule and the whole ALB stops updating.',
  source: `${source('model_build_listener_rules')}; the ELBv2 API reference, RuleCondition`,
  examples: () => ({ bad: [withPath('/api(/|$)(.*)')], good: [withPath('/api/*')] }),
  wakesOn: { ingress: [CONDITIONS, hasOddPath, hasLongValue] },
  *ingress(bound, cluster) {
    for (const rule of builtRules(bound, cluster)) {
      for (const value of valuesOf(rule)) {
        const problem = problemOf(value)
        if (!problem || !reachesAws(rule.member, rule, cluster)) continue
        const outcome = problem.severity === 'deny' ? 'AWS refuses it and' : 'If AWS refuses it,'
        yield {
          ...problem,
          subject: value.written,
          field: value.field,
          message: `${value.label} ${problem.message}. ${outcome} ${stopsUpdating(rule.member, cluster)}.`,
        }
      }
    }
  },
})
