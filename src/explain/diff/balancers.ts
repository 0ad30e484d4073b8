import { soleInstallation } from '../../addons/gateway-api/controls/products.js'
import { traefik } from '../../controllers/traefik/index.js'
import type { HttpRequest } from '../../model/request.js'
import { describeInstallation } from '../../toolkit/installation/installations.js'
import { mapDefined, NONE } from '../../util/collections.js'
import { labelOf } from '../deletion/probe.js'
import { routingTables } from '../tables.js'
import { certificatePool } from './certificate-pool.js'
import { gatewayBalancers } from './gateway-balancer.js'
import { isUnserved, type Balancer, type Handling } from './handling.js'
import type { Side } from './side.js'
import { tableBalancer, titleOf } from './table-balancer.js'

/** Its route may not match, or another may. */
function isRankInDoubt({ doubts, isBackendSure }: Handling): boolean {
  return doubts.length > 0 && !isBackendSure
}

/** Whichever route of a tie wins, the priority is the same. */
function mayRankHigher(handling: Handling): boolean {
  const { priority, contenders = NONE } = handling
  return isRankInDoubt(handling) && contenders.filter(one => one.priority === priority).length < 2
}

/** Unless both ranks are sure, the second may win all the same. */
function above(first: Handling, second: Handling): Handling {
  if (!isRankInDoubt(first) && !mayRankHigher(second)) return first
  return {
    ...first,
    doubts: [...first.doubts, ...(isRankInDoubt(second) ? second.doubts : NONE)],
    isBackendSure: false,
    contenders: [
      { ...first, claim: 'first' },
      { ...second, claim: 'second' },
    ],
  }
}

/** Of a table's handling and a Gateway's, the one whose router has the higher priority. */
function ranked(own: Handling, other: Handling): Handling {
  if (isUnserved(other)) return own
  const matched = [...own.matched, ...other.matched]
  const [ownRank = Infinity, otherRank = 0] = [own.priority, other.priority]
  if (isUnserved(own) || otherRank > ownRank) return { ...above(other, own), matched }
  const rivals = mapDefined([own, other], ({ taker }) => taker && labelOf(taker.object)).join(' and ')
  return {
    ...above(own, other),
    matched,
    condition: own.condition && { ...own.condition, otherwise: ranked(own.condition.otherwise, other) },
    ...(otherRank === ownRank && {
      doubts: [...own.doubts, `${rivals} rank the same.`],
      isTied: true,
      contenders: [own, other].map(whole => ({ ...whole, claim: 'tied' })),
    }),
  }
}

/** One Traefik serves Ingresses and Gateways, so a host's paths may be split between the two. */
function joined(table: Balancer, gateway: Balancer): Balancer {
  return {
    ...table,
    sites: [...table.sites, ...gateway.sites],
    gateways: gateway.gateways,
    handle: request => ranked(table.handle(request), gateway.handle(request)),
  }
}

function withPool(balancer: Balancer, { cluster }: Side): Balancer {
  const certificateFor = certificatePool(balancer.sites, balancer.gateways ?? NONE, cluster)
  const handle = (request: HttpRequest): Handling => {
    const served = ({ condition, ...handling }: Handling): Handling => ({
      ...handling,
      condition: condition && { ...condition, otherwise: served(condition.otherwise) },
      contenders: handling.contenders?.map(served),
      certificate: handling.upstream?.passthrough ? handling.certificate : certificateFor(request.host),
    })
    return served(balancer.handle(request))
  }
  return { ...balancer, certificateFor, handle }
}

export function balancersOf(side: Side): Balancer[] {
  const tables = routingTables(side.snapshot).map(table => tableBalancer(table, side))
  const gateways = gatewayBalancers(side)
  const isTraefik = ({ product }: Balancer): boolean => product === traefik.id
  const [table, secondTable] = tables.filter(isTraefik)
  const [gateway, secondGateway] = gateways.filter(isTraefik)
  const installation = soleInstallation(traefik.id, side.cluster)
  const merged = (balancer: Balancer): Balancer | undefined => {
    if (!gateway || secondGateway || secondTable) return balancer
    if (table) return balancer === table ? joined(table, gateway) : undefined
    // It stays the same load balancer when its last Ingress goes.
    return installation ? { ...gateway, title: titleOf(traefik, describeInstallation(installation)) } : gateway
  }
  return mapDefined([...tables, ...gateways], balancer => {
    if (!isTraefik(balancer)) return balancer
    const whole = merged(balancer)
    return whole && withPool(whole, side)
  })
}
