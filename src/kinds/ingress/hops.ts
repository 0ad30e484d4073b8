import type { BoundIngress } from '../../model/controller.js'
import type { Entrance, RouteHops } from '../../model/hops.js'
import type { ClusterView } from '../../model/view.js'
import { entrancesOf } from '../../toolkit/hops/entrances.js'
import { installationsServing } from '../../toolkit/installation/installations.js'
import { concat, NONE } from '../../util/collections.js'

export function hopsOfIngress(bound: BoundIngress, cluster: ClusterView): RouteHops {
  const { controller } = bound
  const { proxy } = controller
  const installations = controller.installation?.carriesNoTraffic ? NONE : installationsServing(bound, cluster)
  let entrances: Entrance[] | undefined
  return {
    proxyTitle: controller.title,
    installations,
    isOutsideCluster: proxy?.isOutsideCluster,
    get entrances() {
      return (entrances ??= concat(installations, found => entrancesOf(controller, found, cluster)))
    },
    listeners: () => concat(installations, found => controller.installation?.listeners?.(found, cluster) ?? NONE),
    certificate: host => proxy?.certificate?.(bound, host, cluster),
    redirects: route => proxy?.redirects?.(bound, route, cluster),
    rewrite: route => proxy?.rewrite?.(bound, route, cluster),
    upstream: link => proxy?.upstream?.(bound, link, cluster),
    healthCheck: link => proxy?.healthCheck?.(bound, link, cluster),
    controls: (route, arrival) => proxy?.controls?.(bound, route, arrival, cluster),
  }
}
