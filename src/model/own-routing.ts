import type { Catalogue } from './catalogue.js'
import type { BoundIngress, Controller } from './controller.js'
import type { AnyMatch, HttpRequest, RequestMatches } from './request.js'
import { kindIdOf, type Reviewed } from './resource.js'
import type { ClusterView } from './view.js'

export interface RoutingTable {
  readonly label: string
  readonly ingresses: readonly BoundIngress[]
  /** Of a controller's own kinds. */
  readonly objects: readonly Reviewed[]
}

/** How a controller routes its own route kinds, which share routing tables with its Ingresses. */
export interface OwnRouting {
  /** The id of the controller. */
  readonly controller: string
  /**
   * The labels of the tables that an object of the plugin's kinds is in. An Ingress's table is named by
   * `describeInstallation`, or `class NAME` where no workload is visible.
   */
  tablesOf(object: Reviewed, cluster: ClusterView): readonly string[]
  /** Why it is in those, or in none, in sentences. */
  whyServed(object: Reviewed, cluster: ClusterView): readonly string[]
  /** For a table that has such objects, in place of the controller's `matchRequest`. It may walk them. */
  matchRequest(request: HttpRequest, table: RoutingTable, cluster: ClusterView): RequestMatches<AnyMatch>
}

/** Undefined for a kind that is no controller's own. */
export function ownRoutingOf(
  object: Reviewed,
  { plugins, controllers }: Catalogue,
): { readonly routing: OwnRouting; readonly controller: Controller } | undefined {
  const kindId = kindIdOf(object)
  const routing = plugins.find(
    ({ ownRouting, kinds }) => ownRouting && kinds?.some(({ id }) => id === kindId),
  )?.ownRouting
  const controller = routing && controllers.find(({ id }) => id === routing.controller)
  return routing && controller && { routing, controller }
}
