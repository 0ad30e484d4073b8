import { defineRule } from '../../../model/rule.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { MERGEABLE } from '../annotations/table.js'
import { f5Class, master, minion, source } from '../examples.js'
import { rejections } from './rejections.js'

export const mergeableShape = defineRule({
  id: 'f5-mergeable-shape',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'A master has paths, a minion has tls or no paths, or either has several rules.',
  why: 'F5 NGINX rejects such an Ingress. A rejected master takes all its minions down with it.',
  source: source('k8s/validation'),
  examples: () => ({
    given: [f5Class(), master('edge/shop')],
    bad: [minion('shop/site', {}, { spec: { tls: [{ hosts: ['shop.example.com'], secretName: 'shop' }] } })],
    good: [minion('shop/site')],
  }),
  wakesOn: { ingress: [keysNamed(MERGEABLE)] },
  ingress: (bound, cluster) => rejections('role', bound, cluster),
})
