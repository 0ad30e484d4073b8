import type { Manifest } from '../../../model/manifest.js'
import { deployment, manifest, type MetadataOptions } from '../../../toolkit/examples.js'
import { GROUP } from './records.js'

export const GATEWAY_SOURCE = 'istio/istio pilot/pkg/model/gateway.go, pilot/pkg/networking/core/gateway.go'
export const ROUTE_SOURCE = 'istio/istio pilot/pkg/networking/core/route/route.go'
const STOCK = { istio: 'ingressgateway' }

export function gatewayPods(
  key = 'istio-system/istio-ingressgateway',
  labels: Record<string, string> = STOCK,
): Manifest {
  return deployment(key, { image: 'auto' }, labels)
}

export function plainServer(...hosts: string[]): object {
  return { port: { number: 80, name: 'http', protocol: 'HTTP' }, hosts }
}

export function tlsServer(...hosts: string[]): object {
  return {
    port: { number: 443, name: 'https', protocol: 'HTTPS' },
    hosts,
    tls: { mode: 'SIMPLE', credentialName: 'shop-tls' },
  }
}

export function istioGateway(key = 'istio-system/public', spec: object = {}, options: MetadataOptions = {}): Manifest {
  return manifest(`${GROUP}/v1`, 'Gateway', key, options, {
    spec: { selector: STOCK, servers: [plainServer('*.example.com')], ...spec },
  })
}

/** An item of `http`. Without a prefix it takes every request. */
export function httpEntry(prefix?: string, destination: object = {}): object {
  return {
    ...(prefix && { match: [{ uri: { prefix } }] }),
    route: [{ destination: { host: 'web', port: { number: 80 }, ...destination } }],
  }
}

export function virtualService(key: string, spec: object = {}, options: MetadataOptions = {}): Manifest {
  const usual = { hosts: ['shop.example.com'], gateways: ['istio-system/public'], http: [httpEntry()] }
  return manifest(`${GROUP}/v1`, 'VirtualService', key, options, { spec: { ...usual, ...spec } })
}

export function destinationRule(key: string, host: string, ...subsets: string[]): Manifest {
  return manifest(
    `${GROUP}/v1`,
    'DestinationRule',
    key,
    {},
    { spec: { host, subsets: subsets.map(name => ({ name })) } },
  )
}
