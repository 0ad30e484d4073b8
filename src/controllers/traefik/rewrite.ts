import type { BoundIngress } from '../../model/controller.js'
import type { Rewrite } from '../../model/hops.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { keepsPath } from '../../toolkit/hops/rewrites.js'
import { entryPointFor } from '../../toolkit/shared/traefik-entry-points.js'
import { mayDecide, seesSpecs } from '../../toolkit/shared/traefik-middlewares.js'
import { CHANGES, pass, type Step } from '../../toolkit/shared/traefik-steps.js'
import { concat, distinct } from '../../util/collections.js'
import { annotationField } from '../../util/field.js'
import { listOf } from '../../util/text.js'
import { listensOn, setupsServing, type Setup } from './installation/setup.js'
import { referencesOnRoute, stepsOn } from './middlewares.js'
import { PREFIX } from './names.js'
import { configOf, type Listening } from './routing/routers.js'

// Each may run a pattern, which a review has little time for.
const MOST_APPLIED = 3

/** The Middlewares of a router, as its list `name` gives them. */
export interface Chain {
  readonly references: readonly string[]
  readonly listening: Listening
  readonly setups: readonly Setup[]
  readonly name: string
  readonly field: string
}

/** For each entry point on which the router gets requests. */
function stepLists({ references, listening, setups }: Chain, cluster: ClusterView): Step[][] {
  return concat(setups, setup => {
    const points = setup.entryPoints?.filter(one => listensOn(listening.entryPoints, one) && !one.redirect?.outranksAll)
    return (points?.length ? points : [undefined]).map(point => stepsOn(point, references, setup, cluster))
  })
}

/** Only a Middleware changes a path. One that cannot be seen may do anything. */
export function rewriteBy(chain: Chain, cluster: ClusterView): Rewrite | undefined {
  const { name, field, setups } = chain
  const lists = stepLists(chain, cluster)
  if (lists.some(steps => steps.some(mayDecide))) return undefined
  const changing = lists.map(steps => steps.filter(({ type }) => CHANGES.has(type) && !type.startsWith('redirect')))
  if (!seesSpecs(cluster) && changing.some(({ length }) => length > MOST_APPLIED)) return undefined

  const howToStrip = `Name a Middleware in ${name} whose stripPrefix lists this route's prefix`
  const all = changing.flat()
  if (all.length === 0) return keepsPath({ because: 'no Middleware changes the path', field }, howToStrip)
  return {
    because: `${name} names ${listOf(distinct(all.map(({ key, type }) => `${key} (${type})`)))}`,
    field,
    apply(path, request) {
      const met =
        request &&
        setups.map(setup => stepsOn(entryPointFor(request, setup.entryPoints), chain.references, setup, cluster))
      const [result, ...others] = distinct((met ?? changing).map(steps => pass(steps, path)[0]))
      return typeof result === 'string' && others.length === 0 ? result : undefined
    },
    howToStrip,
    howToKeep: `Take ${listOf(distinct(all.map(({ key }) => key)))} out of ${name}`,
  }
}

export function chainOf(bound: BoundIngress, { backends }: Route, cluster: ClusterView): Chain {
  const name = 'router.middlewares'
  return {
    references: referencesOnRoute(bound.ingress, backends, cluster),
    listening: configOf(bound.ingress),
    setups: setupsServing([bound], cluster),
    name,
    field: annotationField(PREFIX + name),
  }
}

export function rewrite(bound: BoundIngress, route: Route, cluster: ClusterView): Rewrite | undefined {
  return rewriteBy(chainOf(bound, route, cluster), cluster)
}
