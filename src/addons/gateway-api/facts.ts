import type { Fact, Facts } from '../../model/plugin.js'
import type { Reviewed } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { gatewayOf, parentsOf } from './attachment.js'
import { whyPublic } from './exposure.js'
import { awsExposure } from './gateway-services.js'
import { implementationOf, UNKNOWN_IMPLEMENTATION } from './implementations.js'
import { isListenerOwner } from './names.js'
import { GROUP, type Gateway, type GatewayRoute, type PortRoute } from './records.js'

/** What custom rules are told about Gateways and what is attached to them. */

const PRIVATE_GKE_CLASS = /^gke-l7-(rilb|cross-regional-internal-managed)(-mc)?$/

function isRoute(object: Reviewed): object is GatewayRoute | PortRoute {
  return object.apiGroup === GROUP && object.kind.endsWith('Route')
}

/** Undefined stands for a parent that cannot be seen. */
function gatewaysOf(object: Reviewed, cluster: ClusterView): (Gateway | undefined)[] | undefined {
  if (isListenerOwner(object)) return [gatewayOf(object, cluster)]
  if (!isRoute(object)) return undefined
  return parentsOf(object, cluster)
    .filter(({ state }) => state !== 'mesh')
    .map(({ owner }) => owner && gatewayOf(owner, cluster))
}

function controllerOf(gateways: readonly (Gateway | undefined)[], cluster: ClusterView): Fact<string> | undefined {
  const [first, ...others] = gateways.map(gateway => gateway && implementationOf(gateway, cluster))
  const isKnown = first && first !== UNKNOWN_IMPLEMENTATION && others.every(other => other === first)
  return isKnown ? { value: first.id, certain: true } : undefined
}

function isPrivate({ spec: { className } }: Gateway, { policy }: ClusterView): boolean {
  return policy.gatewayClasses.get(className)?.internetFacing === false || PRIVATE_GKE_CLASS.test(className)
}

export function gatewayExposure(gateway: Gateway, cluster: ClusterView): Fact<boolean> | undefined {
  if (whyPublic(gateway, cluster)) return { value: true, certain: true }
  return isPrivate(gateway, cluster) ? { value: false, certain: true } : awsExposure(gateway, cluster)
}

export function factsOf(object: Reviewed, cluster: ClusterView): Facts | undefined {
  const gateways = gatewaysOf(object, cluster)
  if (!gateways) return undefined
  const isPublic = gateways.some(gateway => gateway && whyPublic(gateway, cluster))
  const isKnown = isPublic || gateways.every(gateway => gateway && isPrivate(gateway, cluster))
  return {
    controller: controllerOf(gateways, cluster),
    internetFacing: isKnown ? { value: isPublic, certain: true } : undefined,
  }
}
