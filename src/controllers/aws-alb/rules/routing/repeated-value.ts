import { defineRule } from '../../../../model/rule.js'
import { quote } from '../../../../util/text.js'
import { fieldOf } from '../../annotations/prefix.js'
import { source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { CONDITIONS } from '../triggers.js'
import { builtRules, reachesAws } from './built.js'
import { withConditions } from './examples.js'
import { conditionsName } from './rule-values.js'

function firstRepeat(values: readonly string[]): string | undefined {
  const seen = new Set<string>()
  return values.find(value => seen.size === seen.add(value).size)
}

export const repeatedValue = defineRule({
  id: 'alb-repeated-condition-value',
  severity: 'deny',
  harms: 'balancer',
  summary: "A host or path condition repeats a value, or the rule's own host or path.",
  why: 'The controller merges them into one list, which AWS refuses with "Condition values must be unique".',
  source: source('model_build_listener_rules'),
  examples: () => ({
    bad: [withConditions([{ field: 'host-header', hostHeaderConfig: { values: ['shop.example.com'] } }])],
    good: [withConditions([{ field: 'host-header', hostHeaderConfig: { values: ['www.example.com'] } }])],
  }),
  wakesOn: { ingress: [CONDITIONS] },
  *ingress(bound, cluster) {
    for (const rule of builtRules(bound, cluster)) {
      for (const [part, values] of [
        ['host', rule.hosts],
        ['path', rule.patterns],
      ] as const) {
        const repeated = values.length > 1 ? firstRepeat(values) : undefined
        if (repeated === undefined || !reachesAws(rule.member, rule, cluster)) continue
        const name = conditionsName(rule)
        yield {
          subject: `${name} ${repeated}`,
          field: fieldOf(name),
          // The refusal has been reported for hosts only.
          severity: part === 'host' ? 'deny' : 'warn',
          message: `With ${name}, one rule has the ${part} ${quote(repeated)} twice. AWS refuses a repeated value, and ${stopsUpdating(rule.member, cluster)}.`,
          fix: `Take it out of the condition. The rule's own ${part} is added to those values anyway.`,
        }
      }
    }
  },
})
