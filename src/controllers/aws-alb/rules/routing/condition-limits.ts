import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { counted, quote } from '../../../../util/text.js'
import { fieldOf } from '../../annotations/prefix.js'
import { source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import type { ListenerRule } from '../../listener-rules.js'
import { CONDITIONS } from '../triggers.js'
import { builtRules, reachesAws } from './built.js'
import { methods, withConditions } from './examples.js'
import { conditionsName } from './rule-values.js'

const MOST_VALUES = 5
const ONCE_A_RULE = ['source-ip', 'http-request-method']

function* breaches(rule: ListenerRule): Iterable<Omit<Fault, 'field'>> {
  const name = conditionsName(rule)
  for (const field of ONCE_A_RULE) {
    const count = rule.narrowing.filter(condition => condition.field === field).length
    if (count < 2) continue
    const message = `${name} has ${count} ${field} conditions; a rule may have one`
    yield { subject: `${name} ${field}`, message, fix: 'Merge their values into one condition.' }
  }
  const hosts = [...rule.hosts, ...rule.hostRegexes]
  const paths = [...rule.patterns, ...rule.pathRegexes]
  const others = rule.narrowing.flatMap(({ values, regexValues }) => [...values, ...regexValues])
  if ([...hosts, ...others].includes('')) {
    // The controller lets it pass. That AWS does not is known only from reports.
    const message = `${name} has an empty value`
    yield { subject: `${name} empty`, severity: 'warn', message, fix: 'Give the value, or remove the condition.' }
  }
  const total = hosts.length + paths.length + others.length
  if (total <= MOST_VALUES) return
  yield {
    subject: `${name} ${total} values`,
    // Whether AWS counts a repeated host or pattern twice is not known.
    severity: new Set(hosts).size + new Set(paths).size + others.length > MOST_VALUES ? 'deny' : 'warn',
    message: `With ${name}, the rule for path ${quote(rule.path.path)} has ${total} values: ${counted(hosts.length, 'host')}, ${counted(paths.length, 'path pattern')} and ${counted(others.length, 'other')}. The limit is ${MOST_VALUES}`,
    fix: 'Split the values over several paths, each with an action and conditions of its own. A Prefix path other than "/" counts twice.',
  }
}

export const conditionLimits = defineRule({
  id: 'alb-condition-limits',
  severity: 'deny',
  harms: 'balancer',
  summary: 'A rule has over five values, an empty one, or two source-ip or http-request-method conditions.',
  why: 'The host and the path patterns count as values too. AWS refuses the rule and the whole ALB stops updating.',
  source: `${source('model_build_listener_rules')}; the ELBv2 API reference, RuleCondition`,
  examples: () => ({
    bad: [withConditions([methods('GET', 'HEAD', 'POST', 'PUT')])],
    good: [withConditions([methods('GET', 'HEAD', 'POST')])],
  }),
  wakesOn: { ingress: [CONDITIONS] },
  *ingress(bound, cluster) {
    for (const rule of builtRules(bound, cluster)) {
      for (const breach of breaches(rule)) {
        if (!reachesAws(rule.member, rule, cluster)) continue
        const message = `${breach.message}. AWS refuses the rule and ${stopsUpdating(rule.member, cluster)}.`
        yield { ...breach, field: fieldOf(conditionsName(rule)), message }
      }
    }
  },
})
