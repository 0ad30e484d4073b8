import { attachmentsOf } from '../../addons/gateway-api/attachment.js'
import { nameOf } from '../../addons/gateway-api/lookups.js'
import { isService, type AnyRoute } from '../../addons/gateway-api/records.js'
import type { Protection } from '../../model/controls.js'
import type { Service } from '../../model/records.js'
import { otherAnnotations } from '../../toolkit/hops/controls.js'
import { entrancesBehind } from '../../toolkit/hops/entrances.js'
import { concat, NONE } from '../../util/collections.js'
import { isGatewayRoute } from '../deletion/gateway-probes.js'
import { exposureOfGateway, exposureOfService } from '../exposure.js'
import { sharesByWeight } from './destinations.js'
import { unserved, type Handling } from './handling.js'
import type { Side } from './side.js'

/** What takes a whole port: a Service's own load balancer, a TCPRoute or a UDPRoute. */
export interface Port {
  /** `tcp://name.namespace:5432`, after the Service or the Gateway. */
  readonly url: string
  readonly handling: Handling
  /** A controller's own way in. Its routes tell what its coming or going means. */
  readonly isEntrance?: boolean
}

// Only those that clouds and load balancers read.
const OF_BALANCERS = {
  modelled: /^(?!.*(load-?balancer|metallb|lbipam|kube-vip|cloud\.google\.com|networking\.gke\.io))/,
  tuning: /./,
}

function portsOfService(service: Service, { cluster }: Side): Port[] {
  const { namespace, name, spec } = service
  if (spec.type !== 'LoadBalancer') return []
  const ranges = spec.loadBalancerSourceRanges
  const protections: Protection[] =
    ranges.length > 0 ? [{ type: 'allow-list', ranges, because: 'it has loadBalancerSourceRanges', field: 'spec' }] : []
  const ofClass = spec.loadBalancerClass ? [{ what: 'the loadBalancerClass', content: spec.loadBalancerClass }] : NONE
  const unmodelled = [...otherAnnotations(service, [''], OF_BALANCERS), ...ofClass]
  return spec.ports.map(({ protocol, port, field }) => ({
    url: `${protocol.toLowerCase()}://${name}.${namespace}:${port}`,
    isEntrance: entrancesBehind(service, cluster).length > 0,
    handling: {
      shares: [{ percent: 100, to: { type: 'service', namespace, name, port } }],
      taker: { object: service, field },
      matched: NONE,
      exposure: exposureOfService(service, cluster),
      controls: { protections, limits: {}, unmodelled },
      doubts: NONE,
    },
  }))
}

function portsOfRoute(route: AnyRoute, { cluster }: Side): Port[] {
  if (route.kind !== 'TCPRoute' && route.kind !== 'UDPRoute') return []
  const shares = sharesByWeight(
    concat(route.spec.rules, ({ backends }) => backends).map(backend => {
      const { namespace, name, port, weight } = backend
      return {
        weight,
        to: isService(backend) ? { type: 'service', namespace, name, port } : { type: 'other', what: nameOf(backend) },
      }
    }),
  )
  return attachmentsOf(route, cluster).map(({ gateway, listener }) => ({
    url: `${listener.protocol.toLowerCase()}://${gateway.name}.${gateway.namespace}:${listener.port}`,
    handling: {
      ...unserved('route'),
      ...(shares.length > 0 && { shares }),
      taker: { object: route, field: 'spec' },
      matched: [{ object: route, field: 'spec' }],
      exposure: exposureOfGateway(gateway, cluster),
    },
  }))
}

export function portsOf(side: Side): Map<string, Port> {
  const { services, otherReviewed } = side.snapshot
  const ports = [
    ...concat(services, service => portsOfService(service, side)),
    ...concat(otherReviewed.filter(isGatewayRoute), route => portsOfRoute(route, side)),
  ]
  return new Map(ports.map(port => [port.url, port]))
}
