import type { Manifest } from '../../../model/manifest.js'
import { manifest, type MetadataOptions } from '../../../toolkit/examples.js'

export const PROCESSOR = 'projectcontour/contour internal/dag/httpproxy_processor.go, conditions.go'

export function proxyRoute(prefix = '/', service = 'web', more: object = {}): object {
  return { conditions: [{ prefix }], services: [{ name: service, port: 80 }], ...more }
}

export function include(key: string, prefix?: string): object {
  const [namespace, name] = key.split('/')
  return { namespace, name, ...(prefix && { conditions: [{ prefix }] }) }
}

export function childProxy(key: string, spec: object = {}, options: MetadataOptions = {}): Manifest {
  return manifest('projectcontour.io/v1', 'HTTPProxy', key, options, { spec: { routes: [proxyRoute()], ...spec } })
}

export function rootProxy(key: string, spec: object = {}, options: MetadataOptions = {}): Manifest {
  return childProxy(key, { virtualhost: { fqdn: 'shop.example.com' }, ...spec }, options)
}

export function tlsProxy(key: string, tls: object, spec: object = {}): Manifest {
  return rootProxy(key, { virtualhost: { fqdn: 'shop.example.com', tls }, ...spec })
}

export function delegation(key: string, secretName: string, ...targetNamespaces: string[]): Manifest {
  const spec = { delegations: [{ secretName, targetNamespaces }] }
  return manifest('projectcontour.io/v1', 'TLSCertificateDelegation', key, {}, { spec })
}
