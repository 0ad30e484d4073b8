import { isDeepStrictEqual } from 'node:util'
import { defineRule } from '../../model/rule.js'
import { service } from '../../toolkit/examples.js'
import { externalSockets, externalSocketsOf, socketLocks, type Socket } from '../../toolkit/shared/sockets.js'

const spec = { externalIPs: ['203.0.113.10'] }

/** Whichever of the two kube-proxy picks, the traffic arrives. */
function leadToSamePods({ service: a, targetPort }: Socket, { service: b, targetPort: theirs }: Socket): boolean {
  const { selector } = a.spec
  return (
    a.namespace === b.namespace &&
    targetPort === theirs &&
    selector.size > 0 &&
    isDeepStrictEqual(selector, b.spec.selector)
  )
}

export const externalIpConflict = defineRule({
  id: 'external-ip-conflict',
  severity: 'deny',
  harms: 'others',
  isConflict: true,
  summary: 'Two Services share an externalIPs address, port and protocol.',
  why: 'kube-proxy sends the traffic to one of them, and it may be the newcomer.',
  source: 'kubernetes/kubernetes pkg/proxy/',
  examples: () => ({
    given: [service('team-a/shop', { spec })],
    bad: [service('team-b/blog', { spec })],
    good: [service('team-b/blog', { spec, ports: [{ port: 8080 }] })],
  }),
  locks: { service: service => socketLocks(externalSocketsOf(service)) },
  wakesOn: { service: [service => service.spec.externalIPs.length > 0] },
  *service(service, cluster) {
    for (const mine of externalSocketsOf(service)) {
      const { key, label, field } = mine
      for (const theirs of cluster.lookup(externalSockets, key)) {
        const proviso = leadToSamePods(mine, theirs) ? ', which does no harm only while both select the same pods' : ''
        yield {
          subject: key,
          field,
          other: theirs.service,
          otherField: theirs.field,
          severity: proviso ? 'warn' : 'deny',
          message: `externalIPs address ${label} is also claimed by Service ${theirs.service.key}. Only one of the two gets the traffic${proviso}.`,
          fix: `Use another address or port, or first remove it from ${theirs.service.key}.`,
        }
      }
    }
  },
})
