import { defineRule } from '../../../../model/rule.js'
import { counted, quote } from '../../../../util/text.js'
import { nginxIngress, pattern, source, USE_REGEX } from '../../examples.js'
import { hasHostInRegexMode } from '../triggers.js'
import { comparisonOf } from './hiding.js'

export const pathsNotCompared = defineRule({
  id: 'nginx-paths-not-compared',
  severity: 'deny',
  harms: 'others',
  summary: 'On a host in regex mode, it costs too much to tell whether a path hides another.',
  why:
    'A review has a fixed budget for running patterns. Where the patterns of the Ingress itself are too large for it, ' +
    "they could hide other teams' paths unseen, and are denied. Where other Ingresses cause the cost, it only warns.",
  source: source('controller/template/template'),
  examples: () => ({
    given: [nginxIngress('team-a/api', {}, { path: '/api' })],
    bad: [nginxIngress('team-b/site', USE_REGEX, pattern(`/${'[a-z]{0,1000}'.repeat(6)}`))],
    good: [nginxIngress('team-b/site', USE_REGEX, pattern('/site/[a-z]{0,100}'))],
  }),
  wakesOn: { ingress: [hasHostInRegexMode] },
  *ingress(bound, cluster) {
    const { unfinished, tooCostly } = comparisonOf(bound, cluster)
    for (const { host, path, field } of tooCostly) {
      yield {
        subject: `${host} ${path}`,
        field,
        message: `The patterns of this Ingress are too large to tell whether ${quote(path)} hides a path of another Ingress.`,
        fix: 'Use + or * in place of large counts, start each pattern with literal text of its own, or use another host.',
      }
    }
    const [first] = unfinished
    if (!first || tooCostly.size > 0) return
    yield {
      subject: 'unfinished',
      field: first.field,
      severity: 'warn',
      message: `The host has too many or too large patterns to compare ${counted(unfinished.size, 'path')} with all others, such as ${quote(first.path)}. A hidden path may have been missed.`,
      fix: 'Start each pattern on the host with literal text of its own, or use another host.',
    }
  },
})
