import type { BoundIngress } from '../../model/controller.js'
import type { Certificate, Link, Proxy, Upstream } from '../../model/hops.js'
import { Index } from '../../model/indexes.js'
import type { IngressTls, Workload } from '../../model/records.js'
import type { ClusterView } from '../../model/view.js'
import { keepsPath } from '../../toolkit/hops/rewrites.js'
import { wildcardsAbove } from '../../toolkit/routing/hosts.js'
import { distinct } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import { protocolOf } from './protocols.js'

export const STOCK_GATEWAY = 'ingressgateway'

export const gateways = new Index<Workload>('Istio ingress gateways', {
  workload: workload => (workload.podLabels.get('istio') === STOCK_GATEWAY ? [[STOCK_GATEWAY, workload]] : []),
})

export function tlsEntryFor({ ingress }: BoundIngress, host: string): IngressTls | undefined {
  const names = [host, ...wildcardsAbove(host)]
  return ingress.spec.tls.find(
    ({ hosts, secretName }) => secretName && (hosts.length === 0 || names.some(name => hosts.includes(name))),
  )
}

/** The gateway's pods read a Secret from their own namespace. Undefined unless all visible ones are in one. */
export function gatewayNamespace(cluster: ClusterView): string | undefined {
  const [namespace, another] = distinct(cluster.lookup(gateways, STOCK_GATEWAY).map(found => found.namespace))
  return another ? undefined : namespace
}

function certificate(bound: BoundIngress, host: string, cluster: ClusterView): Certificate | undefined {
  const [entry, namespace] = [tlsEntryFor(bound, host), gatewayNamespace(cluster)]
  if (!entry?.secretName || !namespace) return undefined
  return {
    type: 'secret',
    namespace,
    name: entry.secretName,
    otherwise: "Istio's gateway, which reads it there, resets TLS connections",
    because: 'spec.tls names it',
    field: `${entry.field}.secretName`,
  }
}

/** A DestinationRule may open TLS to a port that is not named for plain HTTP. */
export function upstreamTo({ backend, port }: Link): Upstream | undefined {
  const protocol = port && protocolOf(port)
  if (!port || !protocol || protocol === 'opaque') return undefined
  return {
    tls: false,
    http2: protocol === 'http2',
    because: `Istio goes by the port's ${port.appProtocol ? 'appProtocol' : 'name'} ${quote(port.appProtocol ?? port.name ?? '')}`,
    field: backend.field,
    howToSpeak: ({ tls, http2 }) =>
      tls
        ? 'Add a DestinationRule with the tls mode SIMPLE for the Service'
        : `Set the Service port's appProtocol to ${http2 ? 'grpc' : 'http'}`,
  }
}

export const proxy: Proxy<BoundIngress> = {
  certificate,
  redirects: () => [],
  rewrite: (_bound, { field }) => keepsPath({ because: 'Istio rewrites no paths of an Ingress', field }),
  upstream: (_bound, link) => upstreamTo(link),
}
