import type { Manifest } from '../../../model/manifest.js'
import { manifest, type MetadataOptions } from '../../../toolkit/examples.js'
import { GROUP } from './records.js'

export const VALIDATION_SOURCE = 'nginx/kubernetes-ingress pkg/apis/configuration/validation/virtualserver.go'

const COMMON = {
  ingressClassName: 'nginx',
  host: 'shop.example.com',
  upstreams: [{ name: 'app', service: 'web', port: 80 }],
}

export function pass(path: string, upstream = 'app'): object {
  return { path, action: { pass: upstream } }
}

export function virtualServer(key: string, spec: object = {}, options: MetadataOptions = {}): Manifest {
  return manifest(`${GROUP}/v1`, 'VirtualServer', key, options, { spec: { ...COMMON, routes: [pass('/')], ...spec } })
}

export function virtualServerRoute(key: string, spec: object = {}, options: MetadataOptions = {}): Manifest {
  return manifest(`${GROUP}/v1`, 'VirtualServerRoute', key, options, {
    spec: { ...COMMON, subroutes: [pass('/api')], ...spec },
  })
}
