import type { Resource } from '../../../model/resource.js'
import type { ClusterView } from '../../../model/view.js'
import { concat, distinct, distinctBy, groupBy, mapDefined, NONE } from '../../../util/collections.js'
import { perRecord, perView } from '../../../util/memo.js'
import { compareText } from '../../../util/text.js'
import { findGateway, isPattern, withPatterns } from './lookups.js'
import { isCatchAll } from './matches.js'
import { proxiesOf } from './proxies.js'
import type { IstioGateway, Match, Server, VirtualService } from './records.js'

/** One host that a VirtualService gets on one server. */
export interface Seat {
  readonly object: VirtualService
  readonly gateway: IstioGateway
  readonly server: Server
  /** The narrower of the two sides' hosts. */
  readonly host: string
}

const listingsOf = perRecord(({ spec }: IstioGateway) =>
  groupBy(
    concat(spec.servers, server => server.hosts.map(listed => ({ server, ...listed }))),
    ({ host }) => host,
  ),
)

/** Zero for two objects of one apply, which have no age yet. */
export function byAge(a: Resource, b: Resource): number {
  if (a.createdAt !== b.createdAt) return a.createdAt < b.createdAt ? -1 : 1
  return a.createdAt > 0 && a.createdAt < Infinity
    ? compareText(a.name, b.name) || compareText(a.namespace, b.namespace)
    : 0
}

/** Istio goes through the Gateways by age, then their servers, then the VirtualServices. Zero where that cannot be told. */
export function compareSeats(a: Seat, b: Seat): number {
  if (a.gateway !== b.gateway) return byAge(a.gateway, b.gateway)
  const { servers } = a.gateway.spec
  if (a.server !== b.server) return servers.indexOf(a.server) - servers.indexOf(b.server)
  return Number(!a.object.spec.exportTo) - Number(!b.object.spec.exportTo) || byAge(a.object, b.object)
}

export function gatewaysOf({ spec }: VirtualService, cluster: ClusterView): IstioGateway[] {
  return mapDefined(distinct(spec.gateways), key => findGateway(key, cluster))
}

/** Undefined where the Gateway's pods cannot be seen. */
export function isExportedTo(
  { spec: { exportTo } }: VirtualService,
  gateway: IstioGateway,
  cluster: ClusterView,
): boolean | undefined {
  if (!exportTo) return true
  const proxies = proxiesOf(gateway, cluster)
  return proxies.length > 0 ? proxies.some(({ namespace }) => exportTo.includes(namespace)) : undefined
}

function seatsOn(gateway: IstioGateway, object: VirtualService): Seat[] {
  const listings = listingsOf(gateway)
  return concat(distinct(object.spec.hosts), own => {
    const narrower = isPattern(own) ? [...listings.keys()].filter(host => host.endsWith(own.slice(1))) : NONE
    const seatsAt = (listed: string, host: string): Seat[] =>
      mapDefined(listings.get(listed) ?? NONE, ({ server, namespace }) =>
        namespace === '*' || namespace === object.namespace ? { object, gateway, server, host } : undefined,
      )
    return [
      ...concat(withPatterns(own), listed => seatsAt(listed, own)),
      ...concat(narrower, host => seatsAt(host, host)),
    ]
  })
}

export const seatsOf = perView((object: VirtualService, cluster: ClusterView): readonly Seat[] => {
  const gateways = gatewaysOf(object, cluster).filter(gateway => isExportedTo(object, gateway, cluster) !== false)
  const seats = concat(gateways, gateway => seatsOn(gateway, object))
  return distinctBy(seats, ({ gateway, server, host }) => `${gateway.key} ${server.field} ${host}`).sort(compareSeats)
})

/** The HTTP matches that a server gets, in order. Istio drops what follows a catch-all. */
export function matchesOn({ gateway, server }: Seat, matches: readonly Match[]): Match[] {
  if (server.protocol !== 'http' && server.protocol !== 'https') return []
  const applying = matches.filter(
    ({ entry, port = server.port, gateways }) =>
      entry.protocol === 'http' && port === server.port && (gateways.length === 0 || gateways.includes(gateway.key)),
  )
  const last = applying.findIndex(match => isCatchAll(match) && !match.entry.delegate)
  return last < 0 ? applying : applying.slice(0, last + 1)
}

/** Plain servers of one port share a routing table. An HTTPS server has its own. */
export function tableOf({ gateway, server }: Seat): string {
  return server.protocol === 'http' ? `${server.port} ${server.bind}` : `${gateway.key} ${server.field}`
}
