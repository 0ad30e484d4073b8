import { defineRule } from '../../../../model/rule.js'
import { nginxIngress, source } from '../../examples.js'
import { guarded } from '../../installation/guards.js'
import { forbiddenPaths } from '../../loading.js'

export const forbiddenPath = defineRule({
  id: 'nginx-forbidden-path',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'A path contains text that ingress-nginx takes for an attack, such as /etc/nginx.',
  why: 'Its deep inspection, which is on by default, discards the whole Ingress.',
  source: source('inspector/rules'),
  examples: () => ({
    bad: [nginxIngress('shop/docs', {}, { path: '/docs/etc/nginx' })],
    good: [nginxIngress('shop/docs', {}, { path: '/docs/nginx' })],
  }),
  wakesOn: { ingress: [({ ingress }) => forbiddenPaths(ingress).length > 0] },
  *ingress(bound, cluster) {
    for (const { path, field, evidence, fix } of forbiddenPaths(bound.ingress))
      if (guarded('deep-inspect', bound, cluster)) yield { subject: path, field, message: evidence, fix }
  },
})
