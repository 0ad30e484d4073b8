import { defineRule } from '../../../model/rule.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { quote } from '../../../util/text.js'
import { annotationsOf, MERGEABLE, roleOf } from '../annotations/table.js'
import { f5Class, master, minion, source } from '../examples.js'
import { claimantsOf } from '../hosts.js'
import { unmetNeeds } from '../installation/switches.js'
import { defectsOf } from '../validation/index.js'

export const ignoredInRole = defineRule({
  id: 'f5-ignored-in-role',
  severity: 'warn',
  harms: 'self',
  summary: 'A minion has a setting for the whole host, or a master has one for single backends.',
  why: 'F5 NGINX drops it when it merges the two, and only logs that.',
  source: source('configs/annotations', 'configs/ingress'),
  examples: () => ({
    given: [f5Class(), master('edge/shop')],
    bad: [minion('shop/site', { hsts: 'true' })],
    good: [minion('shop/site')],
  }),
  wakesOn: { ingress: [keysNamed(MERGEABLE)] },
  *ingress(bound, cluster) {
    const { ingress } = bound
    const role = roleOf(ingress)
    if (!role) return
    const reported = new Set([...defectsOf(bound, cluster), ...unmetNeeds(bound, cluster)].map(({ field }) => field))
    for (const { key, name, text, field, row } of annotationsOf(ingress)) {
      if (row?.ignoredOn !== role || reported.has(field)) continue
      const claimants = role === 'minion' ? claimantsOf(bound, ingress.spec.rules[0]?.host ?? '', cluster) : []
      const itsMaster = claimants.find(other => roleOf(other.ingress) === 'master')?.ingress
      // Charts often put one set of annotations on both, and then nothing is lost.
      if (itsMaster?.annotations.get(key) === text) continue
      const place = role === 'master' ? 'the minions' : `the master${itsMaster ? ` ${itsMaster.key}` : ''}`
      yield {
        subject: key,
        field,
        message: `${name} ${quote(text)} is ignored on a ${role}.`,
        fix: `Move it to ${place}.`,
      }
    }
    if (role === 'minion' && ingress.spec.defaultBackend?.type === 'service') {
      yield {
        subject: 'defaultBackend',
        field: 'spec.defaultBackend',
        message: 'A defaultBackend is ignored on a minion.',
        fix: 'Use a Prefix path "/" instead.',
      }
    }
  },
})
