import { routesOfIngress } from '../../kinds/ingress/routes.js'
import type { BoundIngress } from '../../model/controller.js'
import type { RequestMatches } from '../../model/request.js'
import type { Route, RouteSet } from '../../model/route.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { ingress, service } from '../../toolkit/examples.js'
import { ASSET } from '../../toolkit/hops/mounts.js'
import { namesOnePage } from '../../toolkit/hops/path-names.js'
import { hopsOf, legsOf } from '../../toolkit/hops/request-path.js'
import { usualPort } from '../../toolkit/routing/outcomes.js'
import { withPathType } from '../../toolkit/routing/path-faults.js'
import { withoutFinalSlash } from '../../toolkit/routing/requests.js'
import { groupBy } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import { othersLeadTo, othersTakeWholeHost, wholeHosts } from './other-routes.js'

/** A route that redirects, or is rewritten, is a signpost and no site. */
function isSignpost(set: RouteSet, route: Route, page: string, cluster: ClusterView): boolean {
  const hops = hopsOf(set, cluster)
  return (
    hops.rewrite(route)?.apply(page) !== page || !!hops.redirects(route)?.some(({ type }) => type === 'to-location')
  )
}

/** By the controller's own matching, as some take an exact root for the whole host. */
function takesPageAlone(bound: BoundIngress, { host }: Route, page: string, cluster: ClusterView): boolean {
  const name = host.replace('*', 'www') || 'example.com'
  const answers = (path: string): RequestMatches[] =>
    (['http', 'https'] as const).map(scheme =>
      bound.controller.routing.matchRequest({ scheme, host: name, port: usualPort(scheme), path }, [bound], cluster),
    )
  return (
    answers(page).some(({ matches }) => matches.length > 0) &&
    answers(withoutFinalSlash(page) + ASSET).every(({ matches, doubt }) => matches.length === 0 && !doubt)
  )
}

function mayMatchExactly({ ingress, controller }: BoundIngress): boolean {
  return ingress.paths.some(({ pathType }) =>
    controller.routing.takesPathsLiterally ? pathType !== 'Prefix' : pathType === 'Exact',
  )
}

export const onePage = defineRule({
  id: 'exact-path-only',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: 'The only route to a Service matches one URL, such as its front page.',
  why: 'The page loads, and its scripts, styles and links answer 404.',
  source: 'kubernetes/api networking/v1/types.go',
  examples: () => ({
    given: [service('shop/web')],
    bad: [ingress('shop/site', { className: 'nginx', pathType: 'Exact' })],
    good: [ingress('shop/site', { className: 'nginx' })],
  }),
  indexes: [wholeHosts],
  wakesOn: { ingress: [mayMatchExactly] },
  *ingress(bound, cluster) {
    const takesLiterally = bound.controller.routing.takesPathsLiterally
    const set = routesOfIngress(bound)
    for (const { routes, service, application } of legsOf(set, cluster)) {
      const front = application?.paths?.links ?? application?.paths?.serves ?? '/'
      for (const [route, ...further] of groupBy(routes, ({ host }) => host).values()) {
        if (!route?.path || further.length > 0) continue
        const { type, value: page } = route.path
        const isFront = page === front || page === `${front}/`
        // Elsewhere such a path is a prefix, so only an endpoint's name shows that one URL is meant.
        const isUnmeant = type === 'by-controller' && takesLiterally && /^[\w/.-]+$/.test(page) && !namesOnePage(page)
        if (!(type === 'exact' ? isFront : isUnmeant)) continue
        // Matching walks the whole Ingress, so only the first such route is judged.
        if (isSignpost(set, route, page, cluster) || !takesPageAlone(bound, route, page, cluster)) return
        if (othersTakeWholeHost(route, cluster) || othersLeadTo(service, route, cluster)) return
        yield {
          subject: `${route.host} ${page}`,
          field: `${route.field}.pathType`,
          message: `${type === 'exact' ? 'The Exact' : `${bound.controller.title} matches ImplementationSpecific exactly. The`} path ${quote(page)} is the only route to ${service.name}${route.host && ` on ${route.host}`}, so all that lies below that page answers 404.`,
          fix: 'Use pathType Prefix.',
          patch: withPathType(
            { field: route.field, pathType: type === 'exact' ? 'Exact' : 'ImplementationSpecific' },
            'Prefix',
          ),
        }
        return
      }
    }
  },
})
