import { routesOfIngress } from '../kinds/ingress/routes.js'
import type { BoundIngress, Controller } from '../model/controller.js'
import { ownRoutingOf, type OwnRouting, type RoutingTable } from '../model/own-routing.js'
import type { AnyMatch, HttpRequest, RequestMatches, RouteMatch } from '../model/request.js'
import type { Reviewed } from '../model/resource.js'
import { describeInstallation, installationsOf, installationsServing } from '../toolkit/installation/installations.js'
import { balancerOf, servicesBehind } from '../toolkit/routing/bound.js'
import type { ClusterSnapshot } from './snapshot.js'

export interface Table extends RoutingTable {
  readonly controller: Controller
  /** Set once it has objects of the controller's own kinds. */
  ownRouting?: OwnRouting
  readonly ingresses: BoundIngress[]
  readonly objects: Reviewed[]
}

/** Where a controller's workloads are visible, each is a routing table, whatever classes feed it. */
export function tablesOf(bound: BoundIngress, snapshot: ClusterSnapshot): string[] {
  const cluster = snapshot.around(bound.ingress)
  const { id, label } = balancerOf(bound)
  const byWorkload = id.startsWith('class:') && installationsOf(bound.controller, cluster).length > 0
  return byWorkload ? installationsServing(bound, cluster).map(describeInstallation) : [label]
}

export function routingTables(snapshot: ClusterSnapshot): Table[] {
  const tables = new Map<string, Table>()
  const tableAt = (controller: Controller, label: string): Table => {
    const key = `${controller.id} ${label}`
    const table = tables.get(key) ?? { controller, label, ingresses: [], objects: [] }
    tables.set(key, table)
    return table
  }
  for (const bound of snapshot.ingresses)
    for (const label of tablesOf(bound, snapshot)) tableAt(bound.controller, label).ingresses.push(bound)
  for (const object of snapshot.otherReviewed) {
    const own = ownRoutingOf(object, snapshot.store.catalogue)
    if (!own) continue
    for (const label of own.routing.tablesOf(object, snapshot.around(object))) {
      const table = tableAt(own.controller, label)
      table.objects.push(object)
      table.ownRouting = own.routing
    }
  }
  return [...tables.keys()].sort().flatMap(key => tables.get(key) ?? [])
}

export function matchIn(table: Table, request: HttpRequest, snapshot: ClusterSnapshot): RequestMatches<AnyMatch> {
  const { controller, ownRouting, ingresses } = table
  return ownRouting
    ? ownRouting.matchRequest(request, table, snapshot.around())
    : controller.routing.matchRequest(request, ingresses, snapshot.around())
}

/** A match of any kind, in the terms of `Route`. */
export function asRouteMatch(match: AnyMatch): RouteMatch {
  if (!('bound' in match)) return match
  return { ...match, set: routesOfIngress(match.bound), backends: servicesBehind(match.bound, match.backend) }
}
