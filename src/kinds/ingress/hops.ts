import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls } from '../../model/controls.js'
import type {
  Certificate,
  Entrance,
  HealthCheck,
  Link,
  Listener,
  Redirect,
  Rewrite,
  RouteHops,
  Upstream,
} from '../../model/hops.js'
import type { Installation } from '../../model/installation.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { entrancesOf } from '../../toolkit/hops/entrances.js'
import { installationsServing } from '../../toolkit/installation/installations.js'
import { concat, NONE } from '../../util/collections.js'

export class IngressHops implements RouteHops {
  readonly proxyTitle: string
  readonly installations: readonly Installation[]
  readonly isOutsideCluster: boolean | undefined
  #entrances: readonly Entrance[] | undefined

  constructor(
    private readonly bound: BoundIngress,
    private readonly cluster: ClusterView,
  ) {
    const { title, installation, proxy } = bound.controller
    this.proxyTitle = title
    this.installations = installation?.carriesNoTraffic ? NONE : installationsServing(bound, cluster)
    this.isOutsideCluster = proxy?.isOutsideCluster
  }

  get entrances(): readonly Entrance[] {
    return (this.#entrances ??= concat(this.installations, found =>
      entrancesOf(this.bound.controller, found, this.cluster),
    ))
  }

  listeners(): readonly Listener[] {
    const { installation } = this.bound.controller
    return concat(this.installations, found => installation?.listeners?.(found, this.cluster) ?? NONE)
  }

  certificate(host: string): Certificate | undefined {
    return this.bound.controller.proxy?.certificate?.(this.bound, host, this.cluster)
  }

  redirects(route: Route): readonly Redirect[] | undefined {
    return this.bound.controller.proxy?.redirects?.(this.bound, route, this.cluster)
  }

  rewrite(route: Route): Rewrite | undefined {
    return this.bound.controller.proxy?.rewrite?.(this.bound, route, this.cluster)
  }

  upstream(link: Link): Upstream | undefined {
    return this.bound.controller.proxy?.upstream?.(this.bound, link, this.cluster)
  }

  healthCheck(link: Link): HealthCheck | undefined {
    return this.bound.controller.proxy?.healthCheck?.(this.bound, link, this.cluster)
  }

  controls(route: Route, arrival: Arrival): Controls | undefined {
    return this.bound.controller.proxy?.controls?.(this.bound, route, arrival, this.cluster)
  }
}
