import { defineRule } from '../../../../model/rule.js'
import { isSolver } from '../../../../toolkit/routing/bound.js'
import { badAnnotations, type BadAnnotation } from '../../annotations/values.js'
import { nginxIngress, source } from '../../examples.js'
import { guardState } from '../../installation/guards.js'
import { conditionOf, passthroughCondition } from '../../loading.js'
import { isCanary } from '../../settings.js'
import { hasBadValue } from '../triggers.js'

function consequence({ name }: BadAnnotation, isRefused: boolean): string {
  if (isRefused) return 'ingress-nginx does not load this Ingress'
  return name === 'auth-tls-secret' ? 'every path of the host answers 403' : 'every path of this Ingress answers 503'
}

export const invalidValue = defineRule({
  id: 'nginx-invalid-value',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'An annotation has a value for which ingress-nginx discards the Ingress, or answers 503 on its paths.',
  why: 'The Ingress serves nothing. It is a warning where only a character is at fault, or where that needs annotation validation and the installation is not seen to have it.',
  source: source('annotations/annotations', 'annotations/parser/validators'),
  examples: () => ({
    bad: [nginxIngress('shop/admin', { 'allowlist-source-range': '192.0.2.0/33' })],
    good: [nginxIngress('shop/admin', { 'allowlist-source-range': '192.0.2.0/24' })],
  }),
  wakesOn: { ingress: [hasBadValue] },
  *ingress(bound, cluster) {
    const { ingress } = bound
    for (const bad of badAnnotations(bound)) {
      // A canary has no location that could answer 503.
      if (bad.effect !== 'refused' && (bad.effect !== 'unavailable' || isCanary(bound))) continue
      const validates = guardState('validation', bound, cluster) !== 'off'
      if (!validates && (bad.unvalidated !== 'same' || isCanary(bound))) continue
      const isRefused = validates && bad.effect === 'refused'
      const condition =
        conditionOf(bad, bound, cluster) ?? (isRefused ? undefined : passthroughCondition(bound, cluster))
      yield {
        subject: `${bad.name}=${bad.text}`,
        sharedCause: `${bad.name}=${bad.text}`,
        field: bad.field,
        severity: !condition && bad.unvalidated !== 'works' && !isSolver(ingress) ? 'deny' : 'warn',
        message: `${bad.complaint}. ${condition ?? 'With it'}, ${consequence(bad, isRefused)}.`,
        fix: bad.fix,
        patch: bad.patchAt(bad.field),
      }
    }
  },
})
