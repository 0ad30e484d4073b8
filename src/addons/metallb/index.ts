import type { Plugin, ServiceOwner } from '../../model/plugin.js'
import { wakingOn } from '../../model/rule.js'
import { passThrough } from '../../toolkit/hops/pass-through.js'
import { isLoadBalancer } from '../../toolkit/triggers.js'
import { ID, isServed, runsIn } from './installation.js'
import { advertisementKinds, allAdvertisements, allPools, poolKind } from './kinds.js'
import { invalidRequest } from './rules/invalid-request.js'
import { addressTaken, loadBalancerIpNotShared } from './rules/ip-not-shared.js'
import { noPool, notAdvertised } from './rules/pools.js'

const title = 'MetalLB'

const owner: ServiceOwner = {
  id: ID,
  title,
  why: 'The cluster has its controller or its address pools.',
  present: true,
  exposed: 'unknown',
  balancerPort: () => passThrough(title),
}

export const metallb: Plugin = {
  id: ID,
  title,
  listedUnder: 'addresses',
  annotationPrefixes: ['metallb.'],
  installation: { runsIn },
  kinds: [poolKind, ...advertisementKinds],
  indexes: [allPools, allAdvertisements],
  serviceOwner: (service, cluster) => (isServed(service, cluster) ? owner : undefined),
  rules: wakingOn({ service: [isLoadBalancer] }, [
    invalidRequest,
    addressTaken,
    loadBalancerIpNotShared,
    noPool,
    notAdvertised,
  ]),
}
