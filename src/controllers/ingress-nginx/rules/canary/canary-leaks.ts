import type { BoundIngress } from '../../../../model/controller.js'
import { defineRule } from '../../../../model/rule.js'
import { distinctBy, mapDefined } from '../../../../util/collections.js'
import { CANARY, nginxIngress, source } from '../../examples.js'
import { describeLocation, upstreamOf } from '../../locations.js'
import { isPeer } from '../../peers.js'
import { setting } from '../../settings.js'
import { CANARY_KEY } from '../triggers.js'
import { canariesByUpstream, canaryEntriesOf, locationsByUpstream, primaryOf, upstreamKey } from './attachment.js'

/** Only a weight moves requests that did not ask for the canary. */
function takesShare(bound: BoundIngress): boolean {
  return Number(setting(bound, 'canary-weight')) > 0
}

export const canaryLeaks = defineRule({
  id: 'nginx-canary-leaks',
  severity: 'warn',
  harms: 'others',
  summary: "Another host uses the Service and port of a canary's primary.",
  why: 'A canary attaches to the backend, not to the host, so it takes its share of the other host too.',
  source: source('controller/controller'),
  examples: () => ({
    given: [nginxIngress('shop/site')],
    bad: [
      nginxIngress('shop/partner', {}, { host: 'partner.example.com' }),
      nginxIngress('shop/next', CANARY, { service: 'next' }),
    ],
    good: [
      nginxIngress('shop/partner', {}, { host: 'partner.example.com', service: 'partner' }),
      nginxIngress('shop/next', CANARY, { service: 'next' }),
    ],
  }),
  wakesOn: { ingress: [CANARY_KEY] },
  *ingress(bound, cluster) {
    if (!takesShare(bound)) return
    const entries = canaryEntriesOf(bound)
    const pairs = mapDefined(entries, canary => {
      const primary = primaryOf(canary, cluster)
      return primary && upstreamOf(primary) !== upstreamOf(canary) ? { canary, primary } : undefined
    })
    for (const { canary, primary } of distinctBy(pairs, pair => upstreamOf(pair.primary))) {
      // Rollout tools make one canary for each Ingress of a Service.
      const twins = cluster.lookup(canariesByUpstream, upstreamKey(canary))
      const meant = new Set([...entries, ...twins].map(({ host }) => host))
      const leak = cluster
        .lookup(locationsByUpstream, upstreamKey(primary))
        .find(user => !meant.has(user.host) && isPeer(bound, user.bound, cluster))
      if (!leak) continue
      yield {
        subject: upstreamOf(primary),
        field: canary.field,
        other: leak.bound.ingress,
        otherField: leak.field,
        blame: 'mine',
        message: `This canary attaches to ${upstreamOf(primary)}, so it also takes its share of the ${describeLocation(leak)}, of Ingress ${leak.bound.ingress.key}.`,
        fix: 'Give that host a Service of its own for the same pods, or list it in the canary if that is meant.',
      }
    }
  },
})
