import type { Rewrite, RouteHops } from '../../model/hops.js'
import type { Route, RouteSet } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { ASSET, mountOf, type Mount } from '../../toolkit/hops/mounts.js'
import { hopsOf, judged } from '../../toolkit/hops/request-path.js'
import { mapDefined } from '../../util/collections.js'
import { perView } from '../../util/memo.js'

/** A route's rewrite, tried on one request below its prefix. */
export interface Trial {
  readonly route: Route
  readonly mount: Mount
  readonly rewrite: Rewrite
  readonly sent: string
  readonly received: string
}

function tryRewrite(hops: RouteHops, route: Route): Trial | undefined {
  const mount = route.backends.length > 0 ? mountOf(route) : undefined
  const rewrite = mount && judged(hops.rewrite(route))
  if (!rewrite) return undefined
  const sent = mount.prefix + ASSET
  const received = rewrite.apply(sent)
  return received === undefined ? undefined : { route, mount, rewrite, sent, received }
}

// Each trial may compile a pattern. The routes of an object share its rewrite, so the first ones stand for the rest.
export const MOST_TRIED = 32

export const trialsOf = perView((set: RouteSet, cluster: ClusterView): readonly Trial[] => {
  const hops = hopsOf(set, cluster)
  return mapDefined(set.routes.slice(0, MOST_TRIED), route => tryRewrite(hops, route))
})

export function changesPath(set: RouteSet, cluster: ClusterView): boolean {
  return trialsOf(set, cluster).some(({ sent, received }) => sent !== received)
}

/** The prefix under which the backend gets the route's subtree. Nothing, if the subtree does not arrive whole. */
export function arrivesUnder({ received }: Trial): string | undefined {
  return received.endsWith(ASSET) && !received.includes('//') ? received.slice(0, -ASSET.length) : undefined
}
