import { defineRule } from '../../../model/rule.js'
import { literalPatterns } from '../../../toolkit/routing/path-faults.js'
import { hasOddPath } from '../../../toolkit/routing/path-triggers.js'
import { REPOSITORY, TECH_CLASS, techIngress } from '../examples.js'
import { pathsOf } from '../paths.js'

export const literalPattern = defineRule({
  id: 'haproxy-tech-literal-pattern',
  severity: 'warn',
  harms: 'self',
  summary: 'A path holds a regex or a wildcard.',
  why: 'The controller has neither, whatever the pathType, and compares the path as text.',
  source: `${REPOSITORY} pkg/route/route.go`,
  examples: () => ({
    given: [TECH_CLASS],
    bad: [techIngress('shop/site', {}, { path: '/api/*' })],
    good: [techIngress('shop/site', {}, { path: '/api' })],
  }),
  wakesOn: { ingress: [hasOddPath] },
  ingress: bound => literalPatterns(pathsOf(bound), 'HAProxy', 'List each path with pathType Prefix or Exact.'),
})
