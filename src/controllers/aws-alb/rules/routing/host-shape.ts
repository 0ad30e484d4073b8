import { defineRule } from '../../../../model/rule.js'
import { albIngress, source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { CONDITIONS } from '../triggers.js'
import { builtRules, reachesAws } from './built.js'
import { valuesOf } from './rule-values.js'

function problemOf(host: string): string | undefined {
  const last = host.slice(host.lastIndexOf('.') + 1)
  if (/[*?]/.test(last)) return undefined
  if (!host.includes('.')) return 'has no dot'
  return /^[a-z]+$/i.test(last) ? undefined : 'does not end in a label of letters only'
}

export const hostShape = defineRule({
  id: 'alb-host-shape',
  severity: 'warn',
  harms: 'balancer',
  summary: 'A host has no dot, or something other than letters after its last dot.',
  why: 'AWS documents both as invalid in a host condition. A refused rule stops the whole ALB from updating.',
  source: `${source('model_build_listener_rules')}; the ELBv2 API reference, HostHeaderConditionConfig`,
  examples: () => ({ bad: [albIngress('shop/site', {}, { host: 'shop' })], good: [albIngress('shop/site')] }),
  wakesOn: { ingress: [CONDITIONS, ({ ingress }) => ingress.spec.rules.some(({ host }) => host && problemOf(host))] },
  *ingress(bound, cluster) {
    for (const rule of builtRules(bound, cluster)) {
      for (const { kind, text, label, field } of valuesOf(rule)) {
        const problem = kind === 'host' ? problemOf(text) : undefined
        if (!problem || !reachesAws(rule.member, rule, cluster)) continue
        yield {
          subject: text,
          field,
          message: `${label} ${problem}. If AWS refuses it as documented, ${stopsUpdating(rule.member, cluster)}.`,
          fix: 'Use a full name such as shop.example.com.',
        }
      }
    }
  },
})
