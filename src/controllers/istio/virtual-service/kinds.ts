import { isDeepStrictEqual } from 'node:util'
import { customKind } from '../../../kinds/define.js'
import type { ResourceKind, ReviewedKind } from '../../../model/kind.js'
import { NONE } from '../../../util/collections.js'
import { decodeDestinationRule, decodeVirtualService } from './decode.js'
import { istioGateway, plainServer, virtualService } from './examples.js'
import { gatewayNames, OPTIONAL, servicesByGateway } from './lookups.js'
import { GROUP, type DestinationRule, type IstioGateway, type VirtualService } from './records.js'
import { routesOf } from './route-set.js'

const PROBE_HOST = 'doctor.ingress-guard.invalid'

export const virtualServiceKind: ReviewedKind<VirtualService, 'istioVirtualService'> = {
  ...customKind(`${GROUP}/v1`, 'VirtualService', 'virtualservices'),
  ...OPTIONAL,
  hook: 'istioVirtualService',
  shortNames: ['vs'],
  failsClosed: false,
  decode: decodeVirtualService,
  routesOf,
  probe: (key, annotations) => virtualService(key, { hosts: [PROBE_HOST], gateways: undefined }, { annotations }),
}

export const gatewayKind: ReviewedKind<IstioGateway, 'istioGateway'> = {
  ...gatewayNames,
  watch: OPTIONAL.watch,
  shortNames: ['gw'],
  failsClosed: false,
  dependents: ({ key, spec }, cluster, replaced) =>
    isDeepStrictEqual(spec, replaced?.spec) ? NONE : cluster.lookup(servicesByGateway, key),
  usersOf: ({ key }, cluster) => cluster.lookup(servicesByGateway, key),
  probe: (key, annotations) => istioGateway(key, { servers: [plainServer(PROBE_HOST)] }, { annotations }),
}

export const destinationRuleKind: ResourceKind<DestinationRule, 'destinationRule'> = {
  ...customKind(`${GROUP}/v1`, 'DestinationRule', 'destinationrules'),
  ...OPTIONAL,
  hook: 'destinationRule',
  decode: decodeDestinationRule,
}
