import type { Plugin, ServiceOwner } from '../../model/plugin.js'
import type { Service } from '../../model/records.js'
import { wakingOn } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { passThrough } from '../../toolkit/hops/pass-through.js'
import { AZURE_PORT_PREFIX, AZURE_PREFIX } from '../../toolkit/shared/wanted-addresses.js'
import { isLoadBalancer } from '../../toolkit/triggers.js'
import { azureAnnotations } from './annotations.js'
import { healthCheckOf } from './probe.js'
import { dnsLabelTaken } from './rules/dns-label-taken.js'
import { ignoredSetting } from './rules/ignored-setting.js'
import { invalidProbe } from './rules/invalid-probe.js'
import { publicByMistake } from './rules/public-by-mistake.js'
import { refusedSetting } from './rules/refused-setting.js'
import { ID, isAzures, isInternal, setting } from './settings.js'

const TITLE = 'Azure Load Balancer'

function serviceOwner(service: Service, cluster: ClusterView): ServiceOwner | undefined {
  if (!isAzures(service, cluster)) return undefined
  const instead = `Set ${AZURE_PREFIX}load-balancer-internal: "true"`
  const mayAddProxyHeader = setting(service, 'pls-proxy-protocol') !== undefined || isInternal(service)
  return {
    id: ID,
    title: TITLE,
    why: 'It has no loadBalancerClass, and the Nodes are on Azure.',
    present: true,
    exposed: isInternal(service)
      ? undefined
      : { field: 'spec.type', because: 'Nothing marks this load balancer as internal.', instead },
    balancerPort: port => passThrough(TITLE, { mayAddProxyHeader, healthCheck: healthCheckOf(service, port) }),
  }
}

export const azureServices: Plugin = {
  id: ID,
  title: 'Azure load balancers for Services',
  annotationPrefixes: [AZURE_PREFIX, AZURE_PORT_PREFIX],
  annotations: [azureAnnotations],
  serviceOwner,
  rules: wakingOn({ service: [isLoadBalancer] }, [
    publicByMistake,
    refusedSetting,
    invalidProbe,
    ignoredSetting,
    dnsLabelTaken,
  ]),
}
