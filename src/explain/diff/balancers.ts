import { IMPLEMENTATIONS } from '../../addons/gateway-api/implementations.js'
import type { HttpRequest } from '../../model/request.js'
import { distinct, mapDefined } from '../../util/collections.js'
import { labelOf } from '../deletion/probe.js'
import { routingTables } from '../tables.js'
import { gatewayBalancers } from './gateway-balancer.js'
import { isUnserved, type Balancer, type Handling } from './handling.js'
import type { Side } from './side.js'
import { tableBalancer } from './table-balancer.js'

/** Where one proxy serves Ingresses and Gateways, a host's paths may be split between the two. */
function joined(table: Balancer, gateway: Balancer): Balancer {
  const handle = (request: HttpRequest): Handling => {
    const [own, other] = [table.handle(request), gateway.handle(request)]
    if (isUnserved(other)) return own
    const matched = [...own.matched, ...other.matched]
    if (isUnserved(own) || own.condition) return { ...other, matched }
    const rivals = mapDefined([own, other], ({ taker }) => taker && labelOf(taker.object)).join(' and ')
    const doubt = `${rivals} both match on one proxy, and their ranks are not compared.`
    return { ...own, matched, doubts: [...own.doubts, doubt] }
  }
  return { ...table, sites: [...table.sites, ...gateway.sites], handle }
}

export function balancersOf(side: Side): Balancer[] {
  const tables = routingTables(side.snapshot).map(table => tableBalancer(table, side))
  const gateways = gatewayBalancers(side)
  const onlyOf = (list: readonly Balancer[], id: string): Balancer | undefined => {
    const [only, other] = list.filter(({ product }) => product === id)
    return other ? undefined : only
  }
  const replacements = new Map<Balancer, Balancer>()
  for (const { id } of IMPLEMENTATIONS.filter(({ sharesListeners }) => sharesListeners)) {
    const [table, gateway] = [onlyOf(tables, id), onlyOf(gateways, id)]
    if (!table || !gateway) continue
    const whole = joined(table, gateway)
    replacements.set(table, whole).set(gateway, whole)
  }
  return distinct([...tables, ...gateways].map(balancer => replacements.get(balancer) ?? balancer))
}
