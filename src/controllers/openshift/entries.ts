import type { BoundIngress } from '../../model/controller.js'
import type { Ingress, IngressPath, ServiceBackend } from '../../model/records.js'
import type { PathMatcher } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { wildcardFor } from '../../toolkit/routing/hosts.js'
import { matcherAt, passthroughReading } from '../../toolkit/routing/matchers.js'
import { distinct, groupBy, mapDefined } from '../../util/collections.js'
import { perReview } from '../../util/memo.js'
import { TERMINATION } from './annotations.js'
import { CONTROLLER_ID, routersFor } from './installation.js'
import type { OpenShiftRoute, Tls } from './kinds/route.js'

/** What a router gets: a Route, or a path of an Ingress as the Route that OpenShift makes of it. */
export interface Entry {
  readonly object: OpenShiftRoute | Ingress
  readonly bound?: BoundIngress
  readonly field: string
  /** A wildcard starts with `*.`. */
  readonly host: string
  readonly path: string
  readonly backends: readonly ServiceBackend[]
  readonly tls: Tls | undefined
}

/** Stands for a router's domain that is not known. */
export const SOME_DOMAIN = '<router domain>'

/** As far as the Route alone tells. Empty until the API server has chosen one. */
export function hostOf({ spec: { host, subdomain, isWildcard } }: OpenShiftRoute): string {
  if (!host) return subdomain && `${subdomain}.${SOME_DOMAIN}`
  return isWildcard ? wildcardFor(host) : host
}

/** Each router puts a `subdomain` under its own domain. */
export function hostsOf(route: OpenShiftRoute, cluster: ClusterView): string[] {
  const { host, subdomain } = route.spec
  const domains = !host && subdomain ? mapDefined(routersFor(route, cluster), ({ domain }) => domain) : []
  return domains.length > 0 ? distinct(domains).map(domain => `${subdomain}.${domain}`) : [hostOf(route)]
}

export function entryOf(route: OpenShiftRoute, host: string): Entry {
  const { path, backends, tls } = route.spec
  return { object: route, field: 'spec', host, path, backends, tls }
}

/** A path that ends in a slash does not match without it. */
export function prefixType(path: string): 'characters' | 'segments' {
  return path.endsWith('/') && path !== '/' ? 'characters' : 'segments'
}

export function matcherOf(entry: Entry): PathMatcher {
  const { path, tls } = entry
  const isPassthrough = tls?.termination === 'passthrough'
  return matcherAt(
    entry,
    isPassthrough ? passthroughReading('passthrough') : { type: prefixType(path), value: path || '/' },
  )
}

export function tlsFor({ spec, annotations }: Ingress, host: string): Tls | undefined {
  const asked = ['edge', 'reencrypt', 'passthrough'].find(name => name === annotations.get(TERMINATION))
  const listed = spec.tls.find(({ hosts }) => hosts.includes(host))
  if (!asked && !listed && !spec.tls.some(({ hosts, secretName }) => hosts.length === 0 && !secretName))
    return undefined
  const secret = listed && { name: listed.secretName ?? '', field: `${listed.field}.secretName` }
  return { termination: asked ?? 'edge', insecure: 'Redirect', secret }
}

export type Obstacle = 'no-host' | 'resource' | 'exact' | 'passthrough-path' | 'no-secret'

/** Why OpenShift makes no Route of a path, if it makes none. */
export function obstacleTo({ host, path, pathType, backend }: IngressPath, tls: Tls | undefined): Obstacle | undefined {
  if (!host) return 'no-host'
  if (backend.type !== 'service') return 'resource'
  if (pathType === 'Exact') return 'exact'
  if (path && tls?.termination === 'passthrough') return 'passthrough-path'
  return tls?.secret?.name === '' ? 'no-secret' : undefined
}

/** By host. */
export const entriesOf = perReview((bound: BoundIngress): ReadonlyMap<string, readonly Entry[]> => {
  const object = bound.ingress
  const entries = mapDefined(object.paths, (source): Entry | undefined => {
    const { field, host, path, backend } = source
    const tls = tlsFor(object, host)
    if (backend.type !== 'service' || obstacleTo(source, tls)) return undefined
    return { object, bound, field, host, path, backends: [backend], tls }
  })
  return groupBy(entries, ({ host }) => host)
})

/** The visible Ingress that OpenShift keeps this Route in line with. That one is judged in its place. */
export function originOf({ namespace, madeFrom }: OpenShiftRoute, cluster: ClusterView): BoundIngress | undefined {
  const bound = madeFrom === undefined ? undefined : cluster.ingress(namespace, madeFrom)
  return bound?.controller.id === CONTROLLER_ID ? bound : undefined
}
