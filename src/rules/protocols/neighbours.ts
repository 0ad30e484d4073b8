import type { BoundIngress } from '../../model/controller.js'
import { DistinctIndex, Index } from '../../model/indexes.js'
import type { RouteSet } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { routesOfIngress } from '../../kinds/ingress/routes.js'
import { distinct } from '../../util/collections.js'

/** The other Ingresses that a redirect may come from or lead to. */

export const ingressesByHost = new Index<BoundIngress>('Ingresses by host', {
  ingress: bound => distinct(bound.ingress.spec.rules.map(({ host }) => host)).map(host => [host, bound]),
})

/** Ingresses of one variant agree on whether they redirect to HTTPS, so one can stand for all. */
const byRedirect = new DistinctIndex<BoundIngress>('Ingresses by controller and HTTPS redirect', {
  ingress: bound => {
    const { controller, className, ingress } = bound
    const values = controller.features?.['https-redirect']?.keys.map(key => ingress.annotations.get(key)) ?? []
    const variant = [className, ingress.spec.tls.length > 0, ...values].join(' ')
    return controller.installation?.listeners ? [[controller.id, variant, bound]] : []
  },
})

export const redirectIndexes = [ingressesByHost, byRedirect]

export function setsOnHost(host: string, cluster: ClusterView): RouteSet[] {
  return cluster.lookup(ingressesByHost, host).map(routesOfIngress)
}

export function samplesOf({ id }: { readonly id: string }, cluster: ClusterView): RouteSet[] {
  return cluster.distinct(byRedirect, id).map(({ sample }) => routesOfIngress(sample))
}
