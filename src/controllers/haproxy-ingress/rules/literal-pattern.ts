import { defineRule } from '../../../model/rule.js'
import { literalPatterns } from '../../../toolkit/routing/path-faults.js'
import { hasOddPath } from '../../../toolkit/routing/path-triggers.js'
import { PREFIX } from '../annotations.js'
import { HAPROXY_CLASS, haproxyIngress, REPOSITORY } from '../examples.js'
import { pathsOf } from '../paths.js'

export const literalPattern = defineRule({
  id: 'haproxy-ingress-literal-pattern',
  severity: 'warn',
  harms: 'self',
  summary: 'A path holds a regex or a wildcard, and is not marked as a regex.',
  why: 'A regex needs both pathType ImplementationSpecific and the annotation path-type: regex. Any other path is compared as text.',
  source: `${REPOSITORY} pkg/converters/ingress/ingress.go`,
  examples: () => ({
    given: [HAPROXY_CLASS],
    bad: [haproxyIngress('shop/site', {}, { path: '/v[12]', pathType: 'ImplementationSpecific' })],
    good: [
      haproxyIngress('shop/site', { 'path-type': 'regex' }, { path: '/v[12]', pathType: 'ImplementationSpecific' }),
    ],
  }),
  wakesOn: { ingress: [hasOddPath] },
  ingress: bound =>
    literalPatterns(
      pathsOf(bound),
      'HAProxy Ingress',
      `Use pathType ImplementationSpecific, with ${PREFIX}path-type: regex.`,
    ),
})
