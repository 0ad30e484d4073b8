import { routesOfIngress } from '../../kinds/ingress/routes.js'
import type { BoundIngress } from '../../model/controller.js'
import type { Controls } from '../../model/controls.js'
import type { Certificate } from '../../model/hops.js'
import type { Service } from '../../model/records.js'
import type { PathMatcher, Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { linksOf } from '../../toolkit/hops/links.js'
import { hopsOf } from '../../toolkit/hops/request-path.js'
import { balancerOf } from '../../toolkit/routing/bound.js'
import { matchersOf } from '../../toolkit/routing/matchers.js'
import { distinct, mapDefined } from '../../util/collections.js'
import { exposureOfRoutes, type Exposure } from '../exposure.js'

/** `pattern`: a regex or a glob. The others are in the order of how much they take. */
export const REACHES = ['exact', 'segments', 'characters', 'pattern'] as const

/** What a controller makes of one route. Undefined is unknown. */
export interface RouteBehaviour {
  readonly route: Route
  readonly matcher: PathMatcher | undefined
  readonly reach: (typeof REACHES)[number] | undefined
  readonly redirectsToHttps: boolean | undefined
  readonly certificate: Certificate | undefined
  readonly controls: Controls | undefined
}

/** Plain data, so that it outlasts a what-if. */
export interface Behaviour {
  readonly bound: BoundIngress
  readonly balancer: string
  readonly routes: readonly RouteBehaviour[]
  readonly services: readonly Service[]
  readonly exposure: Exposure
}

function reachOf({ type, value, text }: PathMatcher, { path }: Route, bound: BoundIngress): RouteBehaviour['reach'] {
  const isLiteral = path?.type === 'by-controller' && bound.controller.routing.takesPathsLiterally && !/[*?]/.test(text)
  if (type === 'exact' || isLiteral) return 'exact'
  // A dot in a regex is nearly always meant as a dot.
  if (type === 'regex-start' && !/[\\^$|?*+([{]/.test(value)) return 'characters'
  if (type !== 'segments' && type !== 'characters') return 'pattern'
  return value.endsWith('/') || value === '' ? 'segments' : type
}

export function behaviourOf(bound: BoundIngress, cluster: ClusterView): Behaviour {
  const set = routesOfIngress(bound)
  const hops = hopsOf(set, cluster)
  const matchers = new Map(matchersOf(set, cluster).map(matcher => [matcher.field, matcher]))
  const routes = set.routes.map((route): RouteBehaviour => {
    const matcher = matchers.get(route.field)
    const request = { scheme: 'https', port: 443, host: route.host, path: route.path?.value || '/' } as const
    return {
      route,
      matcher,
      reach: matcher && reachOf(matcher, route, bound),
      redirectsToHttps: hops.redirects(route)?.some(({ type }) => type === 'to-https'),
      certificate: hops.certificate(route.host),
      controls: hops.controls?.(route, { request }),
    }
  })
  const services = distinct(mapDefined(linksOf(set, cluster), ({ service }) => service))
  return { bound, balancer: balancerOf(bound).id, routes, services, exposure: exposureOfRoutes(bound, set, cluster) }
}

export interface Pair {
  readonly before: Behaviour
  /** Absent for a GatewayClass. */
  readonly after: Behaviour | undefined
}
