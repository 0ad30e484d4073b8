import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls } from '../../model/controls.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { otherAnnotations } from '../../toolkit/hops/controls.js'
import { knownLimits } from '../../toolkit/hops/limits.js'
import { servicesOfRoute } from '../../toolkit/hops/rewrites.js'
import { pluginControls } from '../../toolkit/shared/kong-plugins.js'
import { concat } from '../../util/collections.js'
import { kongAnnotations, PREFIX } from './annotations.js'
import { rewrite } from './rewrite.js'
import { pluginsOn } from './running-plugins.js'

const MATCHED =
  'plugins|tags|protocols?|headers.*|regex-.*|methods|snis|host-aliases|https-redirect-status-code|\\w+-timeout'
const MOVES_PATH = 'strip-path|rewrite|path|path-handling'

export function controls(bound: BoundIngress, route: Route, { request }: Arrival, cluster: ClusterView): Controls {
  const [service] = servicesOfRoute(bound, route, cluster)
  const plugins = pluginsOn(bound, service, cluster, request.scheme)
  const { protections, limits, unmodelled } = pluginControls(plugins, service, route.field)
  const modelled = new RegExp(`^(${MATCHED}${rewrite(bound, route, cluster) ? `|${MOVES_PATH}` : ''})$`)
  const annotated = concat(service ? [bound.ingress, service] : [bound.ingress], object => {
    const read = kongAnnotations.read(object).filter(({ row }) => row?.on === 'both' || row?.on === object.kind)
    const annotations = new Map(read.map(({ key, text }) => [key, text]))
    return otherAnnotations({ ...object, annotations }, [PREFIX], { modelled, tuning: /^(?!override$)/ })
  })
  return { protections, limits: knownLimits(limits), unmodelled: [...unmodelled, ...annotated] }
}
