import { defineRule } from '../../../model/rule.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { MERGEABLE } from '../annotations/table.js'
import { f5Class, master, minion, source } from '../examples.js'
import { orphaned } from '../refusal.js'
import { isInvalid } from '../validation/index.js'

export const minionWithoutMaster = defineRule({
  id: 'f5-minion-without-master',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'No master holds the host of a minion.',
  why: 'The minion serves nothing and gets no address until one does. This is a normal step while a host is converted.',
  source: source('k8s/configuration'),
  examples: () => ({
    given: [f5Class()],
    bad: [master('edge/blog', {}, { host: 'blog.example.com' }), minion('shop/site')],
    good: [master('edge/shop'), minion('shop/site')],
  }),
  wakesOn: { ingress: [keysNamed(MERGEABLE)] },
  *ingress(bound, cluster) {
    const [rule] = bound.ingress.spec.rules
    const found = isInvalid(bound, cluster) ? undefined : orphaned(bound, cluster)
    // The master's own finding names the cause.
    if (!rule || !found || (found.rejectedMaster && cluster.appliedTogether(found.rejectedMaster.ingress))) return
    yield {
      subject: rule.host,
      field: `${rule.field}.host`,
      message: `${found.evidence} It serves nothing and gets no address.`,
      fix: found.fix,
    }
  },
})
