import { attachmentsOf, parentsOf, type Attachment, type ParentState } from '../../addons/gateway-api/attachment.js'
import { hostCovers } from '../../addons/gateway-api/hostnames.js'
import { nameOf } from '../../addons/gateway-api/lookups.js'
import { GROUP, isService, type AnyRoute, type Gateway, type RouteRule } from '../../addons/gateway-api/records.js'
import type { Reviewed } from '../../model/resource.js'
import type { RouteSet } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { concat, distinct, distinctBy, groupBy, mapDefined, sumOf } from '../../util/collections.js'
import { listOf } from '../../util/text.js'
import { routeSetOf } from '../deletion/route-probes.js'
import { describeBackends, describeConditions, describeListener, describeVerdict } from '../gateway/words.js'
import type { ClusterSnapshot } from '../snapshot.js'
import { targetOf } from '../targets.js'
import { NO_BALANCER, placeholder, type Balancer } from './balancers.js'
import { percentOf, plainRow, reachOf, rowOf, type Row, type Seat } from './row.js'

/** Parents that may well serve the route, out of our sight. */
const OUT_OF_SIGHT: Partial<Record<ParentState, string>> = {
  unseen: 'unknown controller',
  foreign: 'unknown controller',
  mesh: 'a mesh',
}

export function isGatewayRoute(object: Reviewed): object is AnyRoute {
  return object.apiGroup === GROUP && object.kind.endsWith('Route')
}

interface Place extends Seat {
  readonly attachments: readonly Attachment[]
}

function seatsOf(route: AnyRoute, balancers: ReadonlyMap<Gateway, Balancer>, cluster: ClusterView): Place[] {
  const attached = mapDefined(
    groupBy(attachmentsOf(route, cluster), ({ gateway }) => gateway),
    ([gateway, attachments]) => {
      const balancer = balancers.get(gateway)
      return balancer && { balancer, reach: reachOf(balancer.exposure), attachments }
    },
  )
  const unseen = mapDefined(parentsOf(route, cluster), ({ state, parent }): Place | undefined => {
    const controller = OUT_OF_SIGHT[state]
    const reach = state === 'mesh' ? 'internal' : 'unknown'
    return controller ? { balancer: placeholder(nameOf(parent), controller), reach, attachments: [] } : undefined
  })
  return [...attached, ...distinctBy(unseen, ({ balancer }) => balancer.name)]
}

const UNSERVED: Place = { balancer: NO_BALANCER, reach: 'unserved', attachments: [] }

function completed(row: Row, route: AnyRoute, rule: RouteRule, { attachments }: Place, cluster: ClusterView): Row {
  const total = sumOf(rule.backends, ({ weight }) => weight)
  const shareOf = ({ field }: Row['targets'][number]): number =>
    percentOf(rule.backends.find(backend => backend.field === field)?.weight ?? 0, total)
  const listeners = attachments.map(describeListener)
  const parents = parentsOf(route, cluster).map(found => `${nameOf(found.parent)}: ${describeVerdict(found, route)}`)
  return {
    ...row,
    shares: rule.backends.length > 1 ? row.targets.map(shareOf) : undefined,
    answer: row.targets.length === 0 ? describeBackends(rule) : undefined,
    steps: [
      ...(listeners.length > 0 ? listeners : parents).map(says => ({
        hop: listeners.length > 0 ? 'listener' : 'parent',
        says,
        verified: true,
      })),
      ...row.steps.filter(({ hop }) => hop !== 'entrance'),
    ],
  }
}

function requestRows(route: AnyRoute, set: RouteSet, seats: readonly Place[], cluster: ClusterView): Row[] {
  const routes = groupBy(set.routes, ({ field }) => field)
  const rows = concat(route.spec.rules, rule =>
    concat(rule.matches, match =>
      concat(routes.get(match.field) ?? [], found => {
        const condition = describeConditions(match)
        const draw = (seat: Place, host: string): Row => {
          const attachments = seat.attachments.filter(({ hosts }) => hosts.includes(host))
          const listeners = attachments.map(({ gateway, listener: { name, protocol, port } }) => ({
            gateway: gateway.key,
            listener: name,
            isPlain: protocol === 'HTTP',
            port,
          }))
          const row = rowOf(set, found, listeners.length > 0 ? { ...seat, listeners } : seat, cluster)
          const served = { ...row, condition, host: listeners.length > 0 ? host : row.host }
          return completed(served, route, rule, { ...seat, attachments }, cluster)
        }
        const served = concat(seats, seat => {
          const hosts = distinct(concat(seat.attachments, ({ hosts }) => hosts))
          const own = seat.attachments.length > 0 ? hosts.filter(host => hostCovers(found.host, host)) : [found.host]
          return own.map(host => draw(seat, host))
        })
        return served.length > 0 ? served : [draw(UNSERVED, found.host)]
      }),
    ),
  )
  return distinctBy(rows, ({ balancer, field, host }) => [balancer.name, field, host].join('\n'))
}

function portRows(route: AnyRoute, seats: readonly Place[], cluster: ClusterView): Row[] {
  const set = { object: route, attachedTo: '', routes: [] }
  return concat(seats.length > 0 ? seats : [UNSERVED], seat =>
    route.spec.rules.map(rule => {
      const ports = distinct(seat.attachments.map(({ listener }) => listener.port))
      const targets = mapDefined(rule.backends.filter(isService), ({ namespace, name, port, field }) =>
        port ? { field, target: targetOf(set, { type: 'service', namespace, name, port, field }, cluster) } : undefined,
      )
      const label = `${route.kind.replace('Route', '')} ${listOf(ports)}`.trim()
      const row = plainRow(seat.balancer, route, {
        takes: 'ports',
        label,
        field: rule.field,
        reach: seat.reach,
        targets,
      })
      return completed(row, route, rule, seat, cluster)
    }),
  )
}

/** A row for each Gateway, host and match. */
export function gatewayRows(
  route: AnyRoute,
  balancers: ReadonlyMap<Gateway, Balancer>,
  snapshot: ClusterSnapshot,
): Row[] {
  const cluster = snapshot.around(route)
  const seats = seatsOf(route, balancers, cluster)
  const set = routeSetOf(route, snapshot)
  return set ? requestRows(route, set, seats, cluster) : portRows(route, seats, cluster)
}
