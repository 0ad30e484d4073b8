import { routesOfIngress } from '../../kinds/ingress/routes.js'
import { isBound, reviewedOf, type Subject } from '../../model/kind.js'
import { ownRoutingOf } from '../../model/own-routing.js'
import type { Service } from '../../model/records.js'
import type { Reviewed } from '../../model/resource.js'
import { objectsUsing } from '../../toolkit/neighbours.js'
import { describeBackend, specBackends } from '../../toolkit/routing/bound.js'
import { concat, mapDefined, NONE } from '../../util/collections.js'
import { isWithin } from '../../util/field.js'

import { routeSetOf } from '../deletion/route-probes.js'
import { exposureOfRoutes } from '../exposure.js'
import { servedBy } from '../served-by.js'
import type { ClusterSnapshot } from '../snapshot.js'
import { routingTables } from '../tables.js'
import { targetOfPort } from '../targets.js'
import { asMatched, type Entry } from './as-matched.js'
import { Balancers, isEntrance, NO_BALANCER, type Balancer } from './balancers.js'
import { gatewayRows, isGatewayRoute } from './gateway-rows.js'
import { plainRow, reachOf, rowOf, type Row } from './row.js'

/** The routes of an Ingress or of a controller's own kind, in one routing table or in none. */
function entriesOf(subject: Subject, balancer: Balancer, snapshot: ClusterSnapshot): Entry[] {
  const object = reviewedOf(subject)
  const bound = isBound(subject) ? subject : undefined
  const set = bound ? routesOfIngress(bound) : routeSetOf(object, snapshot)
  if (!set) return []
  const cluster = snapshot.around(object)
  const reach =
    balancer === NO_BALANCER ? 'unserved' : reachOf(exposureOfRoutes(subject, set, cluster) ?? balancer.exposure)
  const why = bound
    ? servedBy(bound, cluster).why
    : (ownRoutingOf(object, cluster.catalogue)?.routing.whyServed(object, cluster) ?? NONE)
  return [...set.routes, ...(set.extraRoutes?.() ?? NONE)].map(route => {
    const row = rowOf(set, route, { balancer, reach }, cluster)
    const written =
      bound && route.backends.length === 0
        ? specBackends(bound.ingress).find(({ field }) => isWithin(field, route.field))
        : undefined
    const steps = [...why.map(says => ({ hop: 'controller', says, verified: true })), ...row.steps]
    return { subject, route, row: { ...row, steps, answer: row.answer ?? (written && describeBackend(written)) } }
  })
}

function serviceRows(service: Service, balancer: Balancer, snapshot: ClusterSnapshot): Row[] {
  return service.spec.ports.map(port =>
    plainRow(balancer, service, {
      takes: 'ports',
      field: port.field,
      label: `${port.protocol} ${service.spec.type === 'NodePort' ? (port.nodePort ?? 'node port') : port.port}`,
      targets: [{ field: port.field, target: targetOfPort(service, port, snapshot.around(service)) }],
    }),
  )
}

/** Every way into the cluster, for the objects that are shown. */
export function allRows(snapshot: ClusterSnapshot, isShown: (object: Reviewed) => boolean): Row[] {
  const { store, ingresses, otherReviewed, services } = snapshot
  const balancers = new Balancers(snapshot)
  const subjectOf = (object: Reviewed): Subject => store.catalogue.reviewedKindOf(object).subjectOf(object, store)

  const tables = routingTables(snapshot).map(table => ({ table, balancer: balancers.ofTable(table) }))
  const inTables = concat(tables, ({ table, balancer }) => {
    const subjects = [...table.ingresses, ...table.objects.map(subjectOf)].filter(own => isShown(reviewedOf(own)))
    return asMatched(
      concat(subjects, subject => entriesOf(subject, balancer, snapshot)),
      table,
      snapshot,
    )
  })

  const gateways = new Map(snapshot.gateways.map(gateway => [gateway, balancers.ofGateway(gateway)]))
  const onGateways = concat(otherReviewed.filter(isShown).filter(isGatewayRoute), route =>
    gatewayRows(route, gateways, snapshot),
  )
  const used = new Set(onGateways.map(({ balancer }) => balancer))
  const idle = mapDefined(gateways, ([gateway, balancer]) =>
    isShown(gateway) && !used.has(balancer)
      ? plainRow(balancer, gateway, { takes: 'nothing', label: 'no route' })
      : undefined,
  )

  const placed = new Set([...inTables, ...onGateways].map(({ object }) => object))
  const unplaced = concat(new Set([...ingresses.map(({ ingress }) => ingress), ...otherReviewed]), object =>
    isShown(object) && !placed.has(object) ? entriesOf(subjectOf(object), NO_BALANCER, snapshot) : NONE,
  ).map(({ row }) => row)

  const fronts = new Set(
    concat([...tables.map(({ balancer }) => balancer), ...gateways.values()], ({ fronts }) => fronts),
  )
  // A cloud's load balancer reaches its backends by their node ports, so these are no way in of their own.
  const isBackend = (service: Service): boolean =>
    service.spec.type === 'NodePort' && objectsUsing(service, snapshot.around()).length > 0
  const direct = concat(
    services.filter(service => isShown(service) && isEntrance(service) && !fronts.has(service) && !isBackend(service)),
    service => serviceRows(service, balancers.ofService(service), snapshot),
  )
  return [...inTables, ...onGateways, ...idle, ...unplaced, ...direct]
}
