import type {
  Application,
  Entrance,
  HealthCheck,
  Link,
  PodPort,
  Rewrite,
  RouteHops,
  Upstream,
} from '../../model/hops.js'
import type { Service, ServicePort } from '../../model/records.js'
import type { Route, RouteSet } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { mapDefined, NONE } from '../../util/collections.js'
import { perView } from '../../util/memo.js'
import { linkOf } from './links.js'
import { applicationAt, podPortsOf } from './pods.js'

/** Rules and `explain` read the path of a request from here, so they cannot disagree. */

const unknown = (): undefined => undefined
const UNKNOWN_HOPS: RouteHops = {
  proxyTitle: 'the controller',
  installations: NONE,
  entrances: NONE,
  listeners: () => NONE,
  certificate: unknown,
  redirects: unknown,
  rewrite: unknown,
  upstream: unknown,
  healthCheck: unknown,
}

/** Up to the proxy, and in it. */
export const hopsOf = perView((set: RouteSet, cluster: ClusterView): RouteHops => set.hops?.(cluster) ?? UNKNOWN_HOPS)

/** Leaves out a rewrite or upstream that no rule may go by. */
export function judged<Hop extends Rewrite | Upstream>(hop: Hop | undefined): Hop | undefined {
  return hop?.isUnjudged ? undefined : hop
}

/** From the proxy on: one port of a Service that exists, with all the routes that lead to it. */
export interface Leg extends Link {
  readonly service: Service
  readonly port: ServicePort
  readonly routes: readonly Route[]
  readonly upstream: Upstream | undefined
  readonly healthCheck: HealthCheck | undefined
  readonly pods: readonly PodPort[]
  /** Where all pods run the same one. */
  readonly application: Application | undefined
}

export function applicationOfAll(pods: readonly PodPort[], cluster: ClusterView): Application | undefined {
  const found = mapDefined(pods, pod => applicationAt(pod, cluster))
  return found.length === pods.length && found.every(({ title }) => title === found[0]?.title) ? found[0] : undefined
}

export const legsOf = perView((set: RouteSet, cluster: ClusterView): readonly Leg[] => {
  const hops = hopsOf(set, cluster)
  const legs = new Map<string, (Leg & { routes: Route[] }) | undefined>()
  const follow = (link: Link): (Leg & { routes: Route[] }) | undefined => {
    const { backend, service, port } = link
    if (!service || !port) return undefined
    const pods = podPortsOf(service, port, cluster)
    const [upstream, healthCheck] = [judged(hops.upstream(link)), hops.healthCheck(link)]
    return {
      backend,
      service,
      port,
      routes: [],
      upstream,
      healthCheck,
      pods,
      application: applicationOfAll(pods, cluster),
    }
  }
  for (const route of set.routes) {
    for (const backend of route.backends) {
      const key = `${backend.namespace ?? ''}/${backend.name}:${backend.port}`
      if (!legs.has(key)) legs.set(key, follow(linkOf(set, backend, cluster)))
      legs.get(key)?.routes.push(route)
    }
  }
  return mapDefined(legs.values(), leg => leg)
})

export function describeLeg({ service, port }: Leg): string {
  return `Service ${service.key} port ${port.port}`
}

/** The ways into the controller that browsers take. */
export function webEntrancesOf(set: RouteSet, cluster: ClusterView): Entrance[] {
  return hopsOf(set, cluster).entrances.filter(({ port: { port } }) => port === 80 || port === 443)
}
