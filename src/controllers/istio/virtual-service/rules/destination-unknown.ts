import { defineRule } from '../../../../model/rule.js'
import { service } from '../../../../toolkit/examples.js'
import { concat, distinct } from '../../../../util/collections.js'
import { listOf, quote } from '../../../../util/text.js'
import { destinationRule, httpEntry, istioGateway, ROUTE_SOURCE, virtualService } from '../examples.js'
import { destinationRuleKind } from '../kinds.js'
import { destinationRulesFor } from '../lookups.js'

export const destinationUnknown = defineRule({
  id: 'istio-destination-unknown',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'A destination names a subset that no DestinationRule has, or a Service as name.namespace.',
  why: 'Istio answers 503. It completes only a host without any dot.',
  source: `${ROUTE_SOURCE}, pilot/pkg/model/config.go`,
  examples: () => ({
    given: [istioGateway(), service('shop/web'), destinationRule('shop/web', 'web', 'v1')],
    bad: [virtualService('shop/site', { http: [httpEntry('/', { subset: 'v2' })] })],
    good: [virtualService('shop/site', { http: [httpEntry('/', { subset: 'v1' })] })],
  }),
  *istioVirtualService({ spec }, cluster) {
    for (const { host, subset, field } of distinct(spec.matches.map(({ entry }) => entry)).flatMap(
      entry => entry.destinations,
    )) {
      const [, name = '', namespace = ''] = /^([^.]+)\.([^.]+)(?:\.svc)?$/.exec(host) ?? []
      if (name && cluster.service(namespace, name)) {
        const message = `Istio does not complete ${quote(host)} to a Service's name, so it answers 503 unless a ServiceEntry has that host.`
        yield { subject: host, field: `${field}.host`, message, fix: `Write ${name}.${namespace}.svc.cluster.local.` }
        continue
      }
      if (!subset || !cluster.knows(destinationRuleKind.id)) continue
      const subsets = distinct(concat(destinationRulesFor(host, cluster), rule => rule.subsets))
      if (subsets.includes(subset)) continue
      yield {
        subject: `${host} ${subset}`,
        field: `${field}.subset`,
        message: `No DestinationRule for ${quote(host)} has the subset ${quote(subset)}, so Istio answers its requests with 503.`,
        fix: `Add the subset to a DestinationRule first${subsets.length > 0 ? `, or name ${listOf(subsets.map(quote), 'or', 4)}` : ''}.`,
      }
    }
  },
})
