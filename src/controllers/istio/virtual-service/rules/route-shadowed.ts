import { defineRule } from '../../../../model/rule.js'
import { service } from '../../../../toolkit/examples.js'
import { distinct } from '../../../../util/collections.js'
import { httpEntry, istioGateway, ROUTE_SOURCE, virtualService } from '../examples.js'
import { Covers, describeMatch, keyOfMatch } from '../matches.js'
import { shadowsOf } from './extensions.js'

export const routeShadowed = defineRule({
  id: 'istio-route-shadowed',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'A match of a VirtualService comes after one that takes all its requests.',
  why:
    'Istio takes the first match, not the longest, and compares prefixes as text. On a gateway it joins the ' +
    "VirtualServices of a host, oldest first, and moves only catch-alls to the end. Another namespace's is a route-takeover.",
  source: ROUTE_SOURCE,
  examples: () => ({
    given: [istioGateway(), service('shop/web'), service('shop/api')],
    bad: [virtualService('shop/site', { http: [httpEntry(), httpEntry('/api', { host: 'api' })] })],
    good: [virtualService('shop/site', { http: [httpEntry('/api', { host: 'api' }), httpEntry()] })],
  }),
  *istioVirtualService(object, cluster) {
    const earlierByScope = new Map<string, Covers>()
    for (const match of object.spec.matches.filter(({ entry }) => entry.protocol === 'http')) {
      const scope = [match.port ?? '', ...match.gateways].join()
      const wide = distinct(['', scope])
        .flatMap(key => earlierByScope.get(key)?.of(match) ?? [])
        .find(({ entry }) => entry !== match.entry)
      earlierByScope
        .set(scope, earlierByScope.get(scope) ?? new Covers())
        .get(scope)
        ?.add(match)
      if (!wide) continue
      yield {
        subject: `after ${keyOfMatch(wide)}`,
        field: match.field,
        message: `${describeMatch(object.spec.hosts[0] ?? '', match)} gets no requests: ${wide.field} comes first and takes them all.`,
        fix: `Move ${match.entry.field} before ${wide.entry.field}, or remove it.`,
      }
    }
    yield* shadowsOf(object, 'own', cluster)
  },
})
