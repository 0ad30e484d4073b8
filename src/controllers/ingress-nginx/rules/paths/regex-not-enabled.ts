import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { hasOddPath } from '../../../../toolkit/routing/path-triggers.js'
import { badAnnotations } from '../../annotations/values.js'
import { nginxIngress, pattern, source, USE_REGEX } from '../../examples.js'
import { describeLocation, locationsOf, type Location } from '../../locations.js'
import { regexMode } from '../../regex-mode.js'
import { looksLikeRegex } from './patterns.js'

export function isTakenLiterally({ bound, host, path }: Location, cluster: ClusterView): boolean {
  if (!looksLikeRegex(path) || regexMode(bound, host, cluster)) return false
  return !badAnnotations(bound).some(({ name }) => name === 'use-regex')
}

export const regexNotEnabled = defineRule({
  id: 'nginx-regex-not-enabled',
  severity: 'warn',
  harms: 'self',
  summary: 'A path is written as a pattern, but its host is not in regex mode.',
  why: 'nginx compares it as literal text, so the requests that were meant go elsewhere.',
  source: source('controller/template/template'),
  examples: () => ({
    bad: [nginxIngress('shop/api', {}, pattern('/api/v[0-9]+'))],
    good: [nginxIngress('shop/api', USE_REGEX, pattern('/api/v[0-9]+'))],
  }),
  wakesOn: { ingress: [hasOddPath] },
  *ingress(bound, cluster) {
    for (const location of locationsOf(bound)) {
      if (!isTakenLiterally(location, cluster)) continue
      yield {
        subject: `${location.host} ${location.path}`,
        field: location.field,
        message: `The ${describeLocation(location)} looks like a pattern, but without use-regex it is compared as literal text.`,
        fix: 'Set use-regex: "true" and pathType ImplementationSpecific, or use a plain Prefix path, which covers all below it.',
      }
    }
  },
})
