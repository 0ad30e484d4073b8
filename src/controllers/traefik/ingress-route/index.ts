import type { Plugin } from '../../../model/plugin.js'
import { sizeFaults } from '../../../toolkit/size-limits.js'
import { CONTROLLER_ID } from '../names.js'
import { routeClaimsByHost } from './claims.js'
import { conflictExtensions } from './conflicts.js'
import { ingressRouteKinds } from './kinds.js'
import { ownRouting } from './own-routing.js'
import { isIngressRoute } from './records.js'
import { routeSetOf } from './route-set.js'
import { sizesOf } from './routers.js'
import { invalidMatch } from './rules/invalid-match.js'
import { matchOnEveryHost } from './rules/match-on-every-host.js'
import { crossNamespace, invalidService, referenceExtensions } from './rules/references.js'
import { traefikServiceKind } from './traefik-service.js'

export const traefikIngressRoutes: Plugin = {
  id: 'traefik-ingress-routes',
  title: 'Traefik IngressRoute',
  listedUnder: CONTROLLER_ID,
  kinds: [...ingressRouteKinds, traefikServiceKind],
  indexes: [routeClaimsByHost],
  rules: [invalidMatch, matchOnEveryHost, crossNamespace, invalidService],
  extensions: [
    ...conflictExtensions,
    ...referenceExtensions,
    { id: 'object-too-large', traefikIngressRoute: route => sizeFaults('IngressRoute', sizesOf(route)) },
  ],
  ownRouting,
  factsOf: (object, cluster) =>
    isIngressRoute(object)
      ? {
          controller: { value: CONTROLLER_ID, certain: true },
          internetFacing: routeSetOf(object).exposed?.(cluster) && { value: true, certain: true },
        }
      : undefined,
}
