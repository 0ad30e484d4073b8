import { defineRule } from '../../../model/rule.js'
import { faultsInDialects } from '../dialects.js'
import { servedByTraefik, site, SOURCE } from '../examples.js'
import { skipCauses } from '../loading.js'

export const skippedIngress = defineRule({
  id: 'traefik-nginx-skipped-ingress',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'An Ingress has a snippet that is not allowed, or an Exact or Prefix path with special characters.',
  why: 'Since 3.7 the provider skips such an Ingress with only a log line. It gets neither a route nor an address.',
  source: `${SOURCE}/build.go`,
  examples: () => ({
    given: servedByTraefik(),
    bad: [site('shop/site', { 'use-regex': 'true' }, { path: '/v[0-9]+' })],
    good: [site('shop/site', { 'use-regex': 'true' }, { path: '/v[0-9]+', pathType: 'ImplementationSpecific' })],
  }),
  ingress: (bound, cluster) => faultsInDialects(bound, cluster, dialect => skipCauses(bound.ingress, dialect)),
})
