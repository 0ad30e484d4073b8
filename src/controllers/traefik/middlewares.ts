import { DistinctIndex } from '../../model/indexes.js'
import type { Ingress, ServiceBackend } from '../../model/records.js'
import type { ClusterView } from '../../model/view.js'
import { middlewaresByReference, settingsByReference, stepsOf } from '../../toolkit/shared/traefik-middlewares.js'
import { optionsOf } from '../../toolkit/shared/traefik-options.js'
import type { EntryPoint } from '../../toolkit/shared/traefik-entry-points.js'
import type { Step } from '../../toolkit/shared/traefik-steps.js'
import { concat } from '../../util/collections.js'
import type { Setup } from './installation/setup.js'
import { decodeAnnotations, itemsOf } from './annotations/decode.js'
import type { Middleware } from './kinds/middleware.js'

/** From the items of router.middlewares to Middleware objects. */

export const middlewaresByName = new DistinctIndex<Middleware>('Traefik Middlewares by name', {
  traefikMiddleware: middleware => [[middleware.name, '', middleware]],
})

export const middlewareIndexes = [middlewaresByReference, settingsByReference, middlewaresByName]

export function referencesOf(ingress: Ingress): string[] {
  return itemsOf(decodeAnnotations(ingress).settings.get('router.middlewares'))
}

/** Several, where their namespaces and names spell the same. */
export function middlewaresNamed(reference: string, cluster: ClusterView): Middleware[] {
  return cluster.lookup(middlewaresByReference, reference)
}

/** Those of its router, then those of the Service. */
export function referencesOnRoute(
  ingress: Ingress,
  backends: readonly ServiceBackend[],
  cluster: ClusterView,
): string[] {
  const ofServices = concat(backends, ({ name }) => {
    const service = cluster.service(ingress.namespace, name)
    return service ? itemsOf(decodeAnnotations(service).settings.get('service.middlewares')) : []
  })
  return [...referencesOf(ingress), ...ofServices]
}

/** The entry point's Middlewares come before a router's. */
export function stepsOn(
  point: EntryPoint | undefined,
  references: readonly string[],
  { installation }: Setup,
  cluster: ClusterView,
): Step[] {
  const first = point && optionsOf(installation).list(`entrypoints.${point.name}.http.middlewares`)
  return stepsOf([...(first ?? []), ...references], { installation, cluster })
}
