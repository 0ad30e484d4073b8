import type { Manifest } from '../../../model/manifest.js'
import { manifest, type MetadataOptions } from '../../../toolkit/examples.js'
import { traefikWith } from '../examples.js'
import { GROUP } from './records.js'

export const ROUTE_SOURCE = 'traefik/traefik pkg/provider/kubernetes/crd/kubernetes_http.go'

interface Options extends MetadataOptions {
  readonly group?: string
  readonly spec?: object
}

/** Each entry is a rule, or an item of `spec.routes`. It leads to Service `web` unless it says otherwise. */
export function ingressRoute(
  key: string,
  entries: string | object | readonly (string | object)[] = 'Host(`shop.example.com`) && PathPrefix(`/`)',
  options: Options = {},
): Manifest {
  const routes = [entries].flat().map((entry: string | object) => ({
    kind: 'Rule',
    services: [{ name: 'web', port: 80 }],
    ...(typeof entry === 'string' ? { match: entry } : entry),
  }))
  const spec = { routes, ...options.spec }
  return manifest(`${options.group ?? GROUP}/v1alpha1`, 'IngressRoute', key, options, { spec })
}

export function traefikWithRoutes(...flags: readonly string[]): Manifest {
  return traefikWith('--providers.kubernetescrd', ...flags)
}
