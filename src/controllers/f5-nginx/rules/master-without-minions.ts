import { defineRule } from '../../../model/rule.js'
import { describeHost } from '../../../toolkit/routing/hosts.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { MERGEABLE, roleOf } from '../annotations/table.js'
import { f5Class, master, minion, source } from '../examples.js'
import { claimantsOf, hasMinions, isRejected } from '../hosts.js'
import { isInvalid } from '../validation/index.js'
import { serversOn } from '../virtual-server/holders.js'

export const masterWithoutMinions = defineRule({
  id: 'f5-master-without-minions',
  severity: 'warn',
  harms: 'self',
  summary: 'A master has no minions.',
  why: 'It holds the host and gets an address, so it looks healthy, but no request reaches a backend.',
  source: source('k8s/configuration', 'configs/ingress'),
  examples: () => ({
    given: [f5Class()],
    bad: [minion('blog/site', {}, { host: 'blog.example.com' }), master('edge/shop')],
    good: [minion('shop/site'), master('edge/shop')],
  }),
  wakesOn: { ingress: [keysNamed(MERGEABLE)] },
  *ingress(bound, cluster) {
    const [rule] = bound.ingress.spec.rules
    if (!rule || roleOf(bound.ingress) !== 'master' || !cluster.knows('Ingress')) return
    if (isInvalid(bound, cluster) || hasMinions(bound, rule.host, cluster)) return
    // A contested host is reported as a duplicate.
    if (claimantsOf(bound, rule.host, cluster).some(rival => !isRejected(rival, cluster))) return
    if (serversOn(rule.host, bound, cluster).length > 0) return
    yield {
      subject: rule.host,
      field: `${rule.field}.host`,
      message: `This master has no minion, so ${describeHost(rule.host)} routes nothing.`,
      fix: `Add an Ingress with ${MERGEABLE}: minion, this host and the paths.`,
    }
  },
})
