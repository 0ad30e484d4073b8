import type { Arrival, Controls, ProtectionType } from '../../model/controls.js'
import type { Service } from '../../model/records.js'
import type { Reviewed } from '../../model/resource.js'
import type { Route, RouteSet } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { hopsOf } from '../../toolkit/hops/request-path.js'
import { byType } from '../../toolkit/routing/matchers.js'
import { distinct, groupBy, NONE } from '../../util/collections.js'
import { perView } from '../../util/memo.js'
import { requestsFor } from '../deletion/probe.js'
import type { Exposure } from '../exposure.js'
import { explainRouteHops } from '../hops.js'
import { targetOf, type Target } from '../targets.js'
import type { Balancer } from './balancers.js'
import type { MapRoute, MapStep, Reach } from './model.js'

/** One line of the drawing, while it still holds records. */
export interface Row extends Omit<MapRoute, 'id' | 'balancer' | 'object' | 'targets' | 'steps' | 'marks'> {
  readonly balancer: Balancer
  readonly object: Reviewed
  readonly hostField?: string
  /** Each with the field that names it. */
  readonly targets: readonly { readonly field: string; readonly target: Target }[]
  readonly steps: readonly MapStep[]
}

export function reachOf(exposure: Exposure): Reach {
  if (!exposure) return 'unknown'
  if (exposure.value) return exposure.certain ? 'public' : 'probably-public'
  return exposure.certain ? 'internal' : 'probably-internal'
}

export function percentOf(weight: number, total: number): number {
  return total > 0 ? Number(((100 * weight) / total).toPrecision(3)) : 0
}

/** The others slow an attacker down, but let anybody in. */
const GUARDS: readonly ProtectionType[] = [
  'basic-auth',
  'external-auth',
  'token-auth',
  'client-certificate',
  'allow-list',
]

function admitsAll(ranges: readonly string[] | undefined): boolean {
  return ranges?.some(range => range.endsWith('/0')) ?? false
}

function limitsSources({ spec: { loadBalancerSourceRanges: ranges, type } }: Service): boolean {
  return type === 'LoadBalancer' && ranges.length > 0 && !admitsAll(ranges)
}

/** What holds on every way in. `ways` has undefined for one whose controls cannot be told. */
function guardOf(
  { fronts }: Balancer,
  ways: readonly (Controls | undefined)[],
): Pick<Row, 'protections' | 'isGuarded'> {
  const outer: ProtectionType[] = fronts.length > 0 && fronts.every(limitsSources) ? ['allow-list'] : []
  const types = ways.map(way => [
    ...outer,
    ...(way?.protections ?? NONE)
      .filter(({ type, ranges }) => type !== 'allow-list' || !admitsAll(ranges))
      .map(({ type }) => type),
  ])
  const unguarded = ways.filter((_, index) => !types[index]?.some(type => GUARDS.includes(type)))
  const isOpen = unguarded.some(way => way && !way.unmodelled.some(({ mayDecide }) => mayDecide))
  return {
    protections: distinct(types[0] ?? []).filter(type => types.every(own => own.includes(type))),
    isGuarded: unguarded.length === 0 ? true : isOpen ? false : undefined,
  }
}

const matchersOf = perView((set: RouteSet, cluster: ClusterView) =>
  groupBy(set.matchers?.(cluster) ?? NONE, ({ field }) => field),
)

function matchersFor(set: RouteSet, route: Route, cluster: ClusterView): Row['matchers'] {
  const atField = matchersOf(set, cluster).get(route.field) ?? NONE
  // One field may stand for several paths, as a rule of Traefik's does.
  const own = atField.filter(({ host, text }) => host === route.host && text === (route.path?.value || '/'))
  return (own.length > 0 ? own : byType(route)).map(({ type, value, ignoresCase }) => ({
    type,
    value,
    ignoresCase: ignoresCase || undefined,
  }))
}

/** How a route is reached. */
export interface Seat {
  readonly balancer: Balancer
  readonly reach: Reach
  /** For Gateway API: the listeners that take it. */
  readonly listeners?: readonly (Pick<Arrival, 'gateway' | 'listener'> & { isPlain: boolean; port: number })[]
}

export function rowOf(set: RouteSet, route: Route, { balancer, reach, listeners }: Seat, cluster: ClusterView): Row {
  const { field, host, hostField, path, fallback, condition, delegatedBy, backends } = route
  const hops = hopsOf(set, cluster)
  const isPlain = set.tlsGap?.(route, cluster) !== undefined
  const ways = (listeners ?? [{ isPlain, port: undefined }]).map(({ isPlain, port, ...place }) => {
    const [sample] = requestsFor(route, isPlain ? 'http' : 'https', port)
    return sample && hops.controls?.(route, { request: sample.request, ...place })
  })
  const isRedirected = hops.redirects(route)?.some(found => found.type === 'to-location' && !found.from)
  const aliases = set.aliases?.(cluster).map(({ pattern }) => pattern) ?? NONE
  return {
    balancer,
    object: set.object,
    field,
    hostField,
    takes: 'requests',
    host: fallback === 'own-hosts' && !host ? undefined : host,
    aliases: aliases.length > 0 ? distinct(aliases) : undefined,
    delegatedBy,
    label: path ? path.value || '/' : fallback ? 'default backend' : backends.length > 0 ? 'whole host' : 'no path',
    matchers: matchersFor(set, route, cluster),
    condition,
    reach,

    ...guardOf(balancer, ways),
    targets: backends.map(backend => ({ field: backend.field, target: targetOf(set, backend, cluster) })),
    answer: isRedirected ? 'a redirect' : undefined,
    steps: explainRouteHops(set, route, cluster),
  }
}

/** A row for something that is no HTTP route. */
export function plainRow(balancer: Balancer, object: Reviewed, own: Pick<Row, 'takes' | 'label'> & Partial<Row>): Row {
  return {
    balancer,
    object,
    field: 'spec',
    host: undefined,
    matchers: NONE,
    reach: reachOf(balancer.exposure),
    ...guardOf(balancer, [undefined]),
    targets: NONE,
    steps: NONE,
    ...own,
  }
}
