import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { re2Problem } from '../../../../toolkit/regex/re2.js'
import { albIngress, source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { ifRead } from '../../releases.js'
import { CONDITIONS } from '../triggers.js'
import { builtRules, reachesAws } from './built.js'
import { LONGEST_VALUE, valuesOf } from './rule-values.js'

// AWS does not name its dialect, so only what no dialect takes counts.
const INVALID_EVERYWHERE = /^(missing closing [)\]]|unexpected \)|trailing backslash|missing argument to repetition)/

function syntaxProblem(regex: string): string | undefined {
  // Counted repeats are costly to compile, and play no part in these faults.
  const problem = re2Problem(regex.replace(/\{\d+(,\d*)?\}/g, '{1}'))
  return problem && INVALID_EVERYWHERE.test(problem) ? problem : undefined
}

const regexPaths = { 'use-regex-path-match': 'true' }
const pathType = 'ImplementationSpecific'

export const invalidRegex = defineRule({
  id: 'alb-invalid-regex',
  severity: 'deny',
  harms: 'balancer',
  summary: 'A regex path or a regexValues item is not a regular expression in any dialect.',
  why: 'AWS refuses the rule and the whole ALB stops updating. With use-regex-path-match a path loses its first slash, so "/*" becomes "*".',
  source: source('model_build_listener_rules'),
  examples: () => ({
    bad: [albIngress('shop/site', regexPaths, { path: '/^/orders/([0-9]+$', pathType })],
    good: [albIngress('shop/site', regexPaths, { path: '/^/orders/([0-9]+)$', pathType })],
  }),
  wakesOn: { ingress: [CONDITIONS, /\/use-regex-path-match$/] },
  *ingress(bound, cluster) {
    for (const rule of builtRules(bound, cluster)) {
      for (const { kind, text, written, label, field } of valuesOf(rule)) {
        const problem = kind === 'regex' && text.length <= LONGEST_VALUE ? syntaxProblem(text) : undefined
        if (!problem || !reachesAws(rule.member, rule, cluster)) continue
        const isPath = text !== written
        const fault: Fault = {
          subject: written,
          field,
          message: `${label} is not a valid regex${isPath ? ' after its first slash' : ''}: ${problem}. AWS refuses it and ${stopsUpdating(rule.member, cluster)}.`,
          fix: isPath
            ? 'Under use-regex-path-match, write "/" and then a regex, as in "/^/api/.*", or use pathType Prefix.'
            : 'Correct the regex, or use values with wildcards.',
        }
        yield* isPath ? ifRead('use-regex-path-match', fault, bound, cluster) : [fault]
      }
    }
  },
})
