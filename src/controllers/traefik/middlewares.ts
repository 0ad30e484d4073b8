import { DistinctIndex, Index } from '../../model/indexes.js'
import type { Ingress } from '../../model/records.js'
import type { ClusterView } from '../../model/view.js'
import { decodeAnnotations, itemsOf } from './annotations/decode.js'
import type { Middleware } from './kinds/middleware.js'

/** From the items of router.middlewares to Middleware objects. */

export const FROM_OBJECTS = '@kubernetescrd'

/** The item that names it. */
export function referenceTo({ namespace, name }: Pick<Middleware, 'namespace' | 'name'>): string {
  return `${namespace}-${name}`.replace(/[^a-z\d]+/gi, '-') + FROM_OBJECTS
}

const byReference = new Index<Middleware>('Traefik Middlewares by reference', {
  traefikMiddleware: middleware => [[referenceTo(middleware), middleware]],
})

export const middlewaresByName = new DistinctIndex<Middleware>('Traefik Middlewares by name', {
  traefikMiddleware: middleware => [[middleware.name, '', middleware]],
})

export const middlewareIndexes = [byReference, middlewaresByName]

export function referencesOf(ingress: Ingress): string[] {
  return itemsOf(decodeAnnotations(ingress).settings.get('router.middlewares'))
}

/** Several, where their namespaces and names spell the same. */
export function middlewaresNamed(reference: string, cluster: ClusterView): Middleware[] {
  return cluster.lookup(byReference, reference)
}
