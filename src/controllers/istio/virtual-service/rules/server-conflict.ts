import { defineRule } from '../../../../model/rule.js'
import { concat, groupBy, NONE } from '../../../../util/collections.js'
import { perRecord } from '../../../../util/memo.js'
import { quote } from '../../../../util/text.js'
import { handOverFix } from '../conflicts.js'
import { GATEWAY_SOURCE, gatewayPods, istioGateway, tlsServer } from '../examples.js'
import { gatewaysByHost } from '../lookups.js'
import { selectorText, shareProxy } from '../proxies.js'
import type { IstioGateway } from '../records.js'
import { byAge } from '../seats.js'

/** Istio compares hosts with their namespace. A plain server that it skips leaves its redirect to the other. */
const tlsHostsOf = perRecord(({ spec }: IstioGateway) =>
  groupBy(
    concat(spec.servers, ({ protocol, hosts, port, bind }) =>
      protocol === 'https' || protocol === 'tls' ? hosts.map(listed => ({ port, bind, ...listed })) : NONE,
    ),
    ({ port, bind, namespace, host }) => `${port} ${bind} ${namespace}/${host}`,
  ),
)

const OUTCOMES = {
  mine: 'Istio skips that whole server, as this Gateway is older.',
  theirs: 'Istio skips this whole server, so its VirtualServices are not served there.',
  either: 'Istio skips the whole server of the newer Gateway.',
}

export const serverConflict = defineRule({
  id: 'istio-server-conflict',
  severity: 'deny',
  harms: 'others',
  isConflict: true,
  summary: 'Two Istio Gateways have a TLS server for one host on the same port of the same pods.',
  why: 'Istio skips the whole server of the newer Gateway, with all its hosts, and only logs that.',
  source: GATEWAY_SOURCE,
  examples: () => ({
    given: [gatewayPods(), istioGateway('istio-system/public', { servers: [tlsServer('shop.example.com')] })],
    bad: [istioGateway('shop/own', { servers: [tlsServer('shop.example.com')] })],
    good: [istioGateway('shop/own', { servers: [tlsServer('blog.example.com')] })],
  }),
  locks: {
    istioGateway: gateway =>
      [...tlsHostsOf(gateway)].map(([key, [first]]) => ({
        name: `Istio server ${first?.host ?? ''}`,
        key,
        detail: selectorText(gateway),
      })),
  },
  *istioGateway(gateway, cluster) {
    for (const [subject, [mine]] of tlsHostsOf(gateway)) {
      for (const other of mine ? cluster.lookup(gatewaysByHost, mine.host) : NONE) {
        const [theirs] = tlsHostsOf(other).get(subject) ?? []
        const shared = theirs && shareProxy(gateway, other, cluster)
        if (!mine || !shared) continue
        const order = byAge(gateway, other)
        const winner = order === 0 ? 'either' : order < 0 ? 'mine' : 'theirs'
        // Knative writes a Gateway for each copy of a certificate, and would write no routes after a denial.
        const isDenied = shared === 'surely' && !(gateway.isDerived && winner === 'theirs')
        const avoid = `Remove the host here, and name ${other.key} in the VirtualServices.`
        yield {
          subject,
          field: mine.field,
          severity: isDenied ? 'deny' : 'warn',
          other,
          otherField: theirs.field,
          winner,
          message: `Istio Gateway ${other.key} also takes TLS for ${quote(mine.host)} on port ${mine.port}${shared === 'surely' ? ' of' : ', and may select'} the same pods. ${OUTCOMES[winner]}`,
          fix: isDenied ? handOverFix(avoid, gateway, other) : avoid,
        }
      }
    }
  },
})
