import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { quote } from '../../../../util/text.js'
import { fieldOf } from '../../annotations/prefix.js'
import { source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { ifRead } from '../../releases.js'
import { CONDITIONS } from '../triggers.js'
import { builtRules } from './built.js'
import { withConditions } from './examples.js'
import { conditionsName } from './rule-values.js'

export const mixedMatchValues = defineRule({
  id: 'alb-mixed-match-values',
  severity: 'deny',
  harms: 'balancer',
  summary: 'A rule has both plain and regex values for its host, or for its path.',
  why: "The rule's own host and path are merged with its conditions. The controller refuses a mix, and the whole ALB stops updating.",
  source: source('model_build_listener_rules'),
  examples: () => ({
    bad: [withConditions([{ field: 'host-header', hostHeaderConfig: { regexValues: ['^.+[.]example[.]org$'] } }])],
    good: [withConditions([{ field: 'host-header', hostHeaderConfig: { values: ['*.example.org'] } }])],
  }),
  wakesOn: { ingress: [CONDITIONS] },
  *ingress(bound, cluster) {
    for (const rule of builtRules(bound, cluster)) {
      const name = conditionsName(rule)
      const parts = [
        { part: 'host', plain: rule.hosts[0], regex: rule.hostRegexes[0] },
        { part: 'path', plain: rule.patterns[0], regex: rule.pathRegexes[0] },
      ]
      for (const { part, plain, regex } of parts) {
        if (plain === undefined || regex === undefined) continue
        const fault: Fault = {
          subject: `${name} ${part}`,
          field: fieldOf(name),
          message: `With ${name}, one rule has the plain ${part} ${quote(plain)} and the regex ${quote(regex)}. The controller refuses the mix and ${stopsUpdating(rule.member, cluster)}.`,
          fix: `Use either values or regexValues for the ${part}. The rule's own ${part} counts too.`,
        }
        yield* part === 'path' && rule.hasRegexPath ? ifRead('use-regex-path-match', fault, bound, cluster) : [fault]
      }
    }
  },
})
