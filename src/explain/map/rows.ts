import { routesOfIngress } from '../../kinds/ingress/routes.js'
import { isBound, reviewedOf, type Subject } from '../../model/kind.js'
import { ownRoutingOf } from '../../model/own-routing.js'
import type { Service } from '../../model/records.js'
import type { Reviewed } from '../../model/resource.js'
import type { Route } from '../../model/route.js'
import { describeBackend, specBackends } from '../../toolkit/routing/bound.js'
import { concat, mapDefined, NONE } from '../../util/collections.js'
import { isWithin } from '../../util/field.js'
import { requestsFor } from '../deletion/probe.js'
import { routeSetOf } from '../deletion/route-probes.js'
import { exposureOfRoutes } from '../exposure.js'
import { servedBy } from '../served-by.js'
import type { ClusterSnapshot } from '../snapshot.js'
import { matchIn, routingTables, type Table } from '../tables.js'
import { targetOfPort } from '../targets.js'
import { Balancers, isEntrance, NO_BALANCER, type Balancer } from './balancers.js'
import { gatewayRows, isGatewayRoute } from './gateway-rows.js'
import { plainRow, reachOf, rowOf, type Row } from './row.js'

/** Controllers differ on whether `*.a.com` takes `x.y.a.com`, so ask this one. */
function takesOneLabel(route: Route, alone: Table, snapshot: ClusterSnapshot): boolean {
  const takes = (labels: string): boolean =>
    (['https', 'http'] as const).some(scheme =>
      requestsFor({ ...route, host: route.host.replace('*', labels) }, scheme).some(
        ({ request }) => matchIn(alone, request, snapshot).matches.length > 0,
      ),
    )
  return route.host.startsWith('*.') && takes('one') && !takes('one.two')
}

/** The routes of an Ingress or of a controller's own kind, in one routing table or in none. */
function rowsOf(subject: Subject, balancer: Balancer, table: Table | undefined, snapshot: ClusterSnapshot): Row[] {
  const object = reviewedOf(subject)
  const bound = isBound(subject) ? subject : undefined
  const set = bound ? routesOfIngress(bound) : routeSetOf(object, snapshot)
  if (!set) return []
  const cluster = snapshot.around(object)
  const reach = table ? reachOf(exposureOfRoutes(subject, set, cluster) ?? balancer.exposure) : 'unserved'
  const why = bound
    ? servedBy(bound, cluster).why
    : (ownRoutingOf(object, cluster.catalogue)?.routing.whyServed(object, cluster) ?? NONE)
  const alone = table && { ...table, ingresses: bound ? [bound] : [], objects: bound ? [] : [object] }
  return [...set.routes, ...(set.extraRoutes?.() ?? NONE)].map(route => {
    const row = rowOf(set, route, { balancer, reach }, cluster)
    const written =
      bound && route.backends.length === 0
        ? specBackends(bound.ingress).find(({ field }) => isWithin(field, route.field))
        : undefined
    return {
      ...row,
      isOneLabel: (alone && takesOneLabel(route, alone, snapshot)) || undefined,
      answer: row.answer ?? (written && describeBackend(written)),
      steps: [...why.map(says => ({ hop: 'controller', says, verified: true })), ...row.steps],
    }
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
  const inTables = concat(tables, ({ table, balancer }) =>
    concat([...table.ingresses, ...table.objects.map(subjectOf)], subject =>
      isShown(reviewedOf(subject)) ? rowsOf(subject, balancer, table, snapshot) : NONE,
    ),
  )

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
    isShown(object) && !placed.has(object) ? rowsOf(subjectOf(object), NO_BALANCER, undefined, snapshot) : NONE,
  )

  const fronts = new Set(
    concat([...tables.map(({ balancer }) => balancer), ...gateways.values()], ({ fronts }) => fronts),
  )
  const direct = concat(
    services.filter(service => isShown(service) && isEntrance(service) && !fronts.has(service)),
    service => serviceRows(service, balancers.ofService(service), snapshot),
  )
  return [...inTables, ...onGateways, ...idle, ...unplaced, ...direct]
}
