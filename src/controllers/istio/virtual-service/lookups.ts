import { customKind, itself } from '../../../kinds/define.js'
import { Index } from '../../../model/indexes.js'
import type { ResourceKind } from '../../../model/kind.js'
import type { Workload } from '../../../model/records.js'
import type { ClusterView } from '../../../model/view.js'
import { imageIs } from '../../../toolkit/installation/command-line.js'
import { wildcardsAbove } from '../../../toolkit/routing/hosts.js'
import { concat, distinct, NONE } from '../../../util/collections.js'
import { decodeGateway } from './decode.js'
import { GROUP, MESH, type DestinationRule, type IstioGateway, type VirtualService } from './records.js'

export const OPTIONAL = {
  otherVersions: ['v1beta1', 'v1alpha3'],
  watch: { need: 'optional' },
  // A repository may hold its VirtualServices, and leave the Gateway to the platform's.
  knownInStateBy: 'kind',
  subjectOf: itself,
} as const

/** As far as finding one needs it. */
export const gatewayNames: ResourceKind<IstioGateway, 'istioGateway'> = {
  ...customKind(`${GROUP}/v1`, 'Gateway', 'gateways'),
  ...OPTIONAL,
  isAlwaysQualified: true,
  hook: 'istioGateway',
  decode: decodeGateway,
}

export function findGateway(key: string, cluster: ClusterView): IstioGateway | undefined {
  const [namespace = '', name = ''] = key.split('/')
  return key === MESH ? undefined : cluster.find(gatewayNames, namespace, name)
}

/** The host and all patterns that cover it, the most specific first. */
export function withPatterns(host: string): string[] {
  return distinct([host, ...wildcardsAbove(host), '*'])
}

export function isPattern(host: string): boolean {
  return host.startsWith('*')
}

function rows<Value>(keys: readonly string[], value: Value): [string, Value][] {
  return distinct(keys).map(key => [key, value])
}

export const servicesByHost = new Index<VirtualService>('VirtualServices by host', {
  istioVirtualService: object => rows(object.spec.hosts, object),
})
export const servicesByGateway = new Index<VirtualService>('VirtualServices by Gateway', {
  istioVirtualService: object =>
    rows(
      object.spec.gateways.filter(key => key !== MESH),
      object,
    ),
})
/** A server may narrow their hosts to one of its own. */
export const patternsByGateway = new Index<VirtualService>('VirtualServices with a wildcard host, by Gateway', {
  istioVirtualService: object => (object.spec.hosts.some(isPattern) ? rows(object.spec.gateways, object) : NONE),
})
export const gatewaysByHost = new Index<IstioGateway>('Istio Gateways by host', {
  istioGateway: object =>
    rows(
      concat(object.spec.servers, ({ hosts }) => hosts.map(({ host }) => host)),
      object,
    ),
})
export const gatewaysByName = new Index<IstioGateway>('Istio Gateways by name', {
  istioGateway: object => [[object.name, object]],
})
export const proxiesByLabel = new Index<Workload>('Istio gateway workloads by pod label', {
  workload: workload =>
    workload.podLabels.has('istio') || workload.containers.some(found => imageIs(found, 'proxyv2', 'auto'))
      ? rows(
          [...workload.podLabels].map(pair => pair.join('=')),
          workload,
        )
      : NONE,
})
const rulesByHost = new Index<DestinationRule>('DestinationRules by host', {
  destinationRule: rule => [[rule.host, rule]],
})

export function destinationRulesFor(host: string, cluster: ClusterView): DestinationRule[] {
  return concat(withPatterns(host), key => cluster.lookup(rulesByHost, key))
}

export const indexes = [
  servicesByHost,
  servicesByGateway,
  patternsByGateway,
  gatewaysByHost,
  gatewaysByName,
  proxiesByLabel,
  rulesByHost,
]
