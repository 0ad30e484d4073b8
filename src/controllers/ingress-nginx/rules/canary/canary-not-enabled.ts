import { defineRule } from '../../../../model/rule.js'
import { isDuplicateForWantOfCanary } from '../../claims.js'
import { CANARY, nginxIngress, source } from '../../examples.js'
import { fieldOf, idleCanarySetting } from '../../settings.js'

export const canaryNotEnabled = defineRule({
  id: 'nginx-canary-not-enabled',
  severity: 'warn',
  harms: 'self',
  summary: 'canary-weight or canary-by-* is set without the annotation canary.',
  why: 'The Ingress is an ordinary one, so it gets all of the traffic of its paths or none.',
  source: source('annotations/canary/main'),
  examples: () => ({
    given: [nginxIngress('shop/site')],
    bad: [nginxIngress('shop/next', { 'canary-weight': '10' }, { path: '/next', service: 'next' })],
    good: [nginxIngress('shop/next', CANARY, { service: 'next' })],
  }),
  wakesOn: { ingress: [/\/canary-/] },
  *ingress(bound, cluster) {
    const name = idleCanarySetting(bound)
    if (!name || isDuplicateForWantOfCanary(bound, cluster)) return
    yield {
      subject: 'canary',
      field: fieldOf(bound, name),
      message: `${name} is ignored without canary: "true", so this is an ordinary Ingress.`,
      fix: `Add canary: "true", or remove ${name}.`,
    }
  },
})
