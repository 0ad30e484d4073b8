import type { BoundIngress, RouteClaim } from '../../../model/controller.js'
import type { ClusterView } from '../../../model/view.js'
import { claimsInClass } from '../../../rules/routes/claims.js'
import { concat, distinct, groupBy, mapDefined, NONE } from '../../../util/collections.js'
import { perView } from '../../../util/memo.js'
import { onHttpListener } from '../annotations.js'
import { claimKeyOf, claims } from '../claims.js'
import { classesOf, classNameOf, STOCK_CLASSES } from '../classes.js'
import { routesOf as pathsOf, type ContourPath } from '../paths.js'
import type { HttpProxy } from './records.js'
import { classOf, CONTOUR, installationsTaking, servedTogether } from './serving.js'
import { answeredFor, hasHttpsRoutes, hostOf, rootsByHost, treeOf, type Placed } from './tree.js'

/** A route of an HTTPProxy and a path of an Ingress that have one host and one path on one Contour. */
export interface Meeting {
  readonly found: Placed
  readonly claim: RouteClaim
  /** How the Ingress's path is matched. */
  readonly kind: ContourPath['kind']
  readonly isSure: boolean
}

function meetingsAt(
  found: Placed,
  claimsUnder: (key: string) => readonly RouteClaim[],
  cluster: ClusterView,
): Meeting[] {
  const { root } = found.mount
  // A Prefix path is matched by segments, and tried before the same text.
  const kinds: ContourPath['kind'][] =
    found.kind === 'characters' && found.values.length === 0 ? [found.kind, 'segments'] : [found.kind]
  return concat(kinds, kind =>
    mapDefined(claimsUnder(claimKeyOf(hostOf(found), kind, found.value)), claim => {
      const { ingress, certain } = claim.owner
      const together = servedTogether(
        classOf(root),
        { namespace: ingress.namespace, className: classNameOf(claim.owner) },
        cluster,
      )
      if (together === 'never' || together === 'unknown' || !(onHttpListener(ingress) || hasHttpsRoutes(root)))
        return undefined
      return { found, claim, kind, isSure: certain && together === 'surely' }
    }),
  )
}

export const meetingsOfProxy = perView((proxy: HttpProxy, cluster: ClusterView): readonly Meeting[] =>
  concat(
    groupBy(answeredFor(proxy, cluster), ({ mount }) => mount.root),
    ([root, routes]) => {
      const own = classOf(root)
      const classes = distinct([
        own.className,
        ...STOCK_CLASSES,
        ...concat(installationsTaking(own, cluster), found => classesOf(found) ?? NONE),
      ])
      const claimsUnder = (key: string): RouteClaim[] =>
        concat(classes, name => claimsInClass(CONTOUR.id, name, key, cluster))
      return concat(routes, found => meetingsAt(found, claimsUnder, cluster))
    },
  ),
)

export const meetingsOfIngress = perView((bound: BoundIngress, cluster: ClusterView): readonly Meeting[] => {
  if (bound.controller.id !== CONTOUR.id) return NONE
  return concat(
    groupBy(pathsOf(bound.ingress), ({ source }) => source.host),
    ([host, paths]) =>
      concat(cluster.lookup(rootsByHost, host), root => {
        const byKey = groupBy(claims(bound), ({ key }) => key)
        const { routes } = treeOf(
          root,
          cluster,
          paths.map(({ value }) => value),
        )
        return concat(routes, found =>
          found.route.isTcp ? NONE : meetingsAt(found, key => byKey.get(key) ?? NONE, cluster),
        )
      }),
  )
})
