import { defineRule } from '../../../../model/rule.js'
import { balancerLock } from '../../../../rules/routes/claims.js'
import { backend } from '../../../../toolkit/examples.js'
import { hasDefaultBackend } from '../../../../toolkit/routing/path-triggers.js'
import { groupMember, source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { defaultBackendSlot, othersIn } from '../../group/summary.js'
import { describeListener } from '../../listeners.js'
import { activeGroupMember } from '../../member.js'
import { routingListeners } from '../../redirects.js'
import { firmest, isUnsure, oldestFirst } from './rivals.js'

const FIELD = 'spec.defaultBackend'
const withDefault = { spec: { defaultBackend: backend('web') } }

export const defaultBackends = defineRule({
  id: 'alb-group-default-backends',
  severity: 'deny',
  harms: 'others',
  isConflict: true,
  stopsBalancer: true,
  summary: 'Two members of an IngressGroup set a default backend on one listener.',
  why: 'A listener has one default action. The controller does not choose, even between equal ones: it stops updating the group.',
  source: source('model_build_listener'),
  examples: () => ({
    given: [groupMember('blog/site', {}, withDefault)],
    bad: [groupMember('shop/site', {}, withDefault)],
    good: [groupMember('shop/site')],
  }),
  locks: {
    ingress(bound) {
      const listeners = (bound.ingress.spec.defaultBackend && activeGroupMember(bound)?.listeners) ?? []
      return listeners.map(({ port }) => ({ name: balancerLock(bound), key: defaultBackendSlot(port) }))
    },
  },
  wakesOn: { ingress: [hasDefaultBackend] },
  *ingress(bound, cluster) {
    const member = activeGroupMember(bound)
    if (!member || !bound.ingress.spec.defaultBackend) return
    for (const listener of routingListeners(member, cluster)) {
      const holders = othersIn(member, defaultBackendSlot(listener.port), cluster)[0]?.all() ?? []
      const rival = firmest(holders.sort(oldestFirst), member, cluster)
      if (!rival) continue
      const other = rival.bound.ingress
      yield {
        subject: member.balancer.id,
        field: FIELD,
        other,
        otherField: FIELD,
        severity: isUnsure(member, rival) ? 'warn' : 'deny',
        message: `Ingress ${other.key} also sets a defaultBackend on listener ${describeListener(listener)}. Only one member may, so ${stopsUpdating(member, cluster)}.`,
        fix: `Replace defaultBackend with a rule for your host. That of ${other.key} answers all other requests.`,
      }
    }
  },
})
