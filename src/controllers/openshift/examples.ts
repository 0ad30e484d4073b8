import type { Manifest } from '../../model/manifest.js'
import { ingress, manifest, type IngressOptions, type MetadataOptions } from '../../toolkit/examples.js'
import { STOCK_CLASS } from './installation.js'

/** By default, all of `shop.example.com` goes to the Service `web`. */
export function route(key: string, spec: object = {}, options: MetadataOptions = {}): Manifest {
  const given = Object.entries({ host: 'shop.example.com', to: { kind: 'Service', name: 'web' }, ...spec })
  const fields = given.filter(([, value]: [string, unknown]) => value !== undefined)
  return manifest('route.openshift.io/v1', 'Route', key, options, { spec: Object.fromEntries(fields) })
}

export function ingressController(name = 'default', spec: object = {}): Manifest {
  return manifest('operator.openshift.io/v1', 'IngressController', `openshift-ingress-operator/${name}`, {}, { spec })
}

export function openShiftIngress(key: string, options: IngressOptions = {}): Manifest {
  return ingress(key, { className: STOCK_CLASS, ...options })
}
