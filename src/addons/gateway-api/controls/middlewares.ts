import type { Controls } from '../../../model/controls.js'
import type { HttpRequest, Outcome } from '../../../model/request.js'
import type { ClusterView } from '../../../model/view.js'
import { entryPointFor, entryPointsOf } from '../../../toolkit/shared/traefik-entry-points.js'
import {
  controlsOfSteps,
  GROUP,
  mayDecide,
  OLD_GROUP,
  referenceTo,
  seesSpecs,
  stepsOf,
} from '../../../toolkit/shared/traefik-middlewares.js'
import { optionsOf } from '../../../toolkit/shared/traefik-options.js'
import { pass, type Step } from '../../../toolkit/shared/traefik-steps.js'
import { mapDefined } from '../../../util/collections.js'
import type { Filter } from '../records.js'
import { soleInstallation } from './products.js'

/** Traefik's Middlewares, as extension filters. */

export function isMiddleware({ extension }: Filter): boolean {
  return extension?.kind === 'Middleware' && [GROUP, OLD_GROUP].includes(extension.group)
}

function stepsIn(filters: readonly Filter[], cluster: ClusterView): Step[] {
  const references = mapDefined(filters.filter(isMiddleware), ({ extension }) => extension && referenceTo(extension))
  if (references.length === 0) return []
  return stepsOf(references, { installation: soleInstallation('traefik', cluster), cluster })
}

/** An entry point's own Middlewares hold for all its routers. */
export function entryPointControls(request: HttpRequest, cluster: ClusterView): Controls {
  const installation = soleInstallation('traefik', cluster)
  const options = optionsOf(installation)
  const point = entryPointFor(request, entryPointsOf(options))
  const references = point && options.list(`entrypoints.${point.name}.http.middlewares`)
  return controlsOfSteps(stepsOf(references ?? [], { installation, cluster }), 'metadata')
}

/** The path that a rule's Middlewares pass on, or their answer. Undefined beside a standard filter that does the same job. */
export function throughMiddlewares(
  filters: readonly Filter[],
  path: string,
  request: HttpRequest | undefined,
  cluster: ClusterView,
): string | Outcome | undefined {
  if (!filters.some(isMiddleware) || !seesSpecs(cluster)) return undefined
  if (filters.some(({ redirect, rewrite }) => redirect ?? rewrite?.path)) return undefined
  return pass(stepsIn(filters, cluster), path, request)[0]
}

/** Without a request they are a backend's, whose paths and redirects are not followed. */
export function middlewareControls(
  filters: readonly Filter[],
  request: HttpRequest | undefined,
  cluster: ClusterView,
): Partial<Controls> {
  const first = filters.find(isMiddleware)
  if (!first) return {}
  const steps = stepsIn(filters, cluster)
  const isFollowed = request && throughMiddlewares(filters, request.path, request, cluster) !== undefined
  const reached = isFollowed ? pass(steps, request.path, request)[1] : steps
  return controlsOfSteps(reached, first.field, isFollowed && !reached.some(mayDecide))
}
