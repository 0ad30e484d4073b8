import { defineRule } from '../../../model/rule.js'
import { f5Class, f5Ingress, source } from '../examples.js'
import { rejections } from './rejections.js'

export const unsupportedSpec = defineRule({
  id: 'f5-unsupported-spec',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary: "An Ingress has no rules, has a resource backend, or bears a solver's label without a solver's shape.",
  why: 'Kubernetes allows these, but F5 NGINX rejects the whole Ingress.',
  source: source('k8s/validation'),
  examples: () => ({
    given: [f5Class()],
    bad: [
      f5Ingress(
        'shop/site',
        {},
        { backend: { resource: { apiGroup: 'example.com', kind: 'Bucket', name: 'assets' } } },
      ),
    ],
    good: [f5Ingress('shop/site')],
  }),
  ingress: (bound, cluster) => rejections('spec', bound, cluster),
})
