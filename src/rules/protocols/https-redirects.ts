import type { Redirect } from '../../model/hops.js'
import type { Route, RouteSet } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { hopsOf, judged, legsOf } from '../../toolkit/hops/request-path.js'
import { concat, mapDefined, NONE } from '../../util/collections.js'

export type HttpsRedirect = Extract<Redirect, { type: 'to-https' }> & { readonly byBackend?: true }

/** What sends requests of these routes to HTTPS when the controller takes them for plain ones: itself, or a backend. */
export function httpsRedirectsOf(set: RouteSet, routes: readonly Route[], cluster: ClusterView): HttpsRedirect[] {
  const hops = hopsOf(set, cluster)
  const own = concat(routes, route => hops.redirects(route) ?? NONE).filter(found => found.type === 'to-https')
  const wanted = new Set(routes)
  const backends = mapDefined(legsOf(set, cluster), (leg): HttpsRedirect | undefined => {
    const { application, upstream, backend } = leg
    if (application?.forwarding?.mode !== 'required' || upstream?.tls !== false) return undefined
    // A snippet may set the header.
    if (!leg.routes.some(route => wanted.has(route) && judged(hops.rewrite(route)))) return undefined
    const because = `${application.title} does unless X-Forwarded-Proto is https`
    return {
      type: 'to-https',
      byBackend: true,
      because,
      field: backend.field,
      howToStop: 'Have the controller end TLS',
    }
  })
  return [...own, ...backends]
}
