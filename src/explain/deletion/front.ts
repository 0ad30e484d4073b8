import { implementationOf } from '../../addons/gateway-api/implementations.js'
import { gatewayKind } from '../../addons/gateway-api/kinds.js'
import type { Gateway } from '../../addons/gateway-api/records.js'
import type { Entrance } from '../../model/hops.js'
import { isKind } from '../../model/kind.js'
import type { Service } from '../../model/records.js'
import type { Reviewed } from '../../model/resource.js'
import { entrancesBehind } from '../../toolkit/hops/entrances.js'
import { hopsOf } from '../../toolkit/hops/request-path.js'
import { concat, distinct } from '../../util/collections.js'
import { addressesOf } from '../object-explanation.js'
import type { ClusterSnapshot } from '../snapshot.js'
import { routeSetOf } from './route-probes.js'

/** A controller's own Service, through which clients reach all its routes. */

const WEB_PORTS = [80, 443]
const GATEWAY_LABELS = ['gateway.networking.k8s.io/gateway-name', 'gateway.envoyproxy.io/owning-gateway-name']
const GATEWAY_NAMESPACE_LABEL = 'gateway.envoyproxy.io/owning-gateway-namespace'

/** A Service for the controller's metrics or its admission webhook selects the same pods. */
function carriesRequests(
  { listener, service, port, controller, installation }: Entrance,
  snapshot: ClusterSnapshot,
): boolean {
  const reader = snapshot.store.catalogue.controllers.find(({ id }) => id === controller.id)?.installation
  const isGuess = !reader?.listeners?.(installation, snapshot.around())
  return listener !== undefined || (WEB_PORTS.includes(port.port) && (isGuess || service.spec.type !== 'ClusterIP'))
}

export function proxiesBehind(service: Service, snapshot: ClusterSnapshot): Entrance[] {
  return entrancesBehind(service, snapshot.around()).filter(entrance => carriesRequests(entrance, snapshot))
}

/** Several Services can share an address, each with its own ports. */
function hasAddressOf(object: Reviewed, service: Service, ports: readonly number[]): boolean {
  const addresses = addressesOf(service)
  return (
    service.spec.ports.some(({ port }) => ports.includes(port)) &&
    addressesOf(object).some(address => addresses.includes(address))
  )
}

function isMadeFor({ labels, namespace }: Service, gateway: Gateway): boolean {
  return (
    GATEWAY_LABELS.some(label => labels.get(label) === gateway.name) &&
    (labels.get(GATEWAY_NAMESPACE_LABEL) ?? namespace) === gateway.namespace
  )
}

function servicesBefore(gateway: Gateway, snapshot: ClusterSnapshot): Service[] {
  const { id, sharesListeners } = implementationOf(gateway, snapshot.around())
  const ports = [...WEB_PORTS, ...gateway.spec.listeners.map(({ port }) => port)]
  const own = snapshot.services.filter(service => isMadeFor(service, gateway) || hasAddressOf(gateway, service, ports))
  if (own.length > 0 || !sharesListeners) return own
  return snapshot.services.filter(
    service =>
      ['LoadBalancer', 'NodePort'].includes(service.spec.type) &&
      proxiesBehind(service, snapshot).some(({ controller }) => controller.id === id),
  )
}

function waysInto(object: Reviewed, service: Service, snapshot: ClusterSnapshot): Service[] {
  if (isKind(object, gatewayKind)) return servicesBefore(object, snapshot)
  const set = routeSetOf(object, snapshot)
  if (!set) return []
  const entrances = hopsOf(set, snapshot.around()).entrances.filter(entrance => carriesRequests(entrance, snapshot))
  const byAddress = hasAddressOf(object, service, WEB_PORTS) ? [service] : []
  return distinct([...entrances.map(entrance => entrance.service), ...byAddress])
}

/** The Gateways and routes that clients reach through a Service, each with the other Services that lead there. */
export function frontedBy(
  service: Service,
  objects: readonly Reviewed[],
  snapshot: ClusterSnapshot,
): Map<Reviewed, Service[]> {
  return new Map(
    concat(objects, object => {
      const ways = waysInto(object, service, snapshot)
      return ways.includes(service) ? [[object, ways.filter(other => other !== service)] as const] : []
    }),
  )
}
