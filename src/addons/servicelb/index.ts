import type { Plugin, ServiceOwner } from '../../model/plugin.js'
import { wakingOn } from '../../model/rule.js'
import { passThrough } from '../../toolkit/hops/pass-through.js'
import { isLoadBalancer } from '../../toolkit/triggers.js'
import { ID, isServed, runsIn } from './installation.js'
import { hostPortTaken } from './rules/host-port-taken.js'

const title = 'k3s ServiceLB'

const owner: ServiceOwner = {
  id: ID,
  title,
  why: 'It has no loadBalancerClass, and the cluster has svclb DaemonSets.',
  present: true,
  exposed: 'unknown',
  balancerPort: () => passThrough(title),
}

export const serviceLb: Plugin = {
  id: ID,
  title,
  listedUnder: 'addresses',
  installation: { runsIn },
  serviceOwner: (service, cluster) => (isServed(service, cluster) ? owner : undefined),
  rules: wakingOn({ service: [isLoadBalancer] }, [hostPortTaken]),
}
