import { defineRule } from '../../../../model/rule.js'
import { badAnnotations, type BadAnnotation } from '../../annotations/values.js'
import { isDuplicateForWantOfCanary } from '../../claims.js'
import { nginxIngress, source } from '../../examples.js'
import { guardState } from '../../installation/guards.js'
import { hasBadValue } from '../triggers.js'

function consequence({ effect }: BadAnnotation, validates: boolean): string | undefined {
  if (!validates) return 'It does not take effect as written.'
  if (effect === 'unauthenticated')
    return 'ingress-nginx then drops auth-url and serves this Ingress WITHOUT authentication.'
  return effect === 'ignored' ? 'ingress-nginx ignores it and uses the default.' : undefined
}

export const ignoredValue = defineRule({
  id: 'nginx-ignored-value',
  severity: 'warn',
  harms: 'self',
  summary: 'An annotation has a value that ingress-nginx ignores, or that switches external authentication off.',
  why: 'The Ingress is served as if the annotation were absent, and at most a log line says so.',
  source: source('annotations/parser/validators', 'annotations/proxy/main', 'annotations/authreq/main'),
  examples: () => ({
    bad: [nginxIngress('shop/site', { 'proxy-read-timeout': '300s' })],
    good: [nginxIngress('shop/site', { 'proxy-read-timeout': '300' })],
  }),
  wakesOn: { ingress: [hasBadValue] },
  *ingress(bound, cluster) {
    const reported = new Set<string>()
    for (const bad of badAnnotations(bound)) {
      const validates = bad.unvalidated === 'same' || guardState('validation', bound, cluster) !== 'off'
      if (reported.has(bad.name) || (!validates && bad.unvalidated === 'works')) continue
      reported.add(bad.name)
      if (bad.name === 'canary' && isDuplicateForWantOfCanary(bound, cluster)) continue
      const outcome = consequence(bad, validates)
      if (outcome)
        yield {
          subject: `${bad.name}=${bad.text}`,
          field: bad.field,
          message: `${bad.complaint}. ${outcome}`,
          fix: bad.fix,
          patch: bad.patchAt(bad.field),
        }
    }
  },
})
