import type { BoundIngress } from '../../model/controller.js'
import type { Rewrite } from '../../model/hops.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { joinPaths, keepsPath, replaceMatches, servicesOfRoute } from '../../toolkit/hops/rewrites.js'
import { optionsOf } from '../../toolkit/shared/traefik-options.js'
import { mapDefined } from '../../util/collections.js'
import { annotationField } from '../../util/field.js'
import { listOf } from '../../util/text.js'
import { decodeAnnotations } from './annotations/decode.js'
import { setupsServing, type Setup } from './installation/setup.js'
import type { Middleware, PathEffect } from './kinds/middleware.js'
import { middlewaresNamed, referencesOf } from './middlewares.js'
import { PREFIX } from './names.js'

// Each may run a pattern, and make the path longer for the next.
const MOST_APPLIED = 3
const LONGEST_PATH = 1000

function applyOne(path: string | undefined, effect: PathEffect): string | undefined {
  if (!path?.startsWith('/') || path.length > LONGEST_PATH) return undefined
  switch (effect.type) {
    case 'stripPrefix':
      return joinPaths('/', path.slice(effect.prefixes.find(prefix => path.startsWith(prefix))?.length ?? 0))
    case 'addPrefix':
      return effect.text + path
    case 'replacePath':
      return effect.text
    case 'replacePathRegex':
      return replaceMatches(path, effect.regex.trim(), effect.replacement.trim().replace(/\$\{(\d)\}/g, '$$$1'))
    case 'none':
      return path
    case 'unknown':
      return undefined
  }
}

function hasEntryPointMiddlewares({ installation }: Setup): boolean | undefined {
  return optionsOf(installation)
    .names()
    ?.some(name => name.endsWith('.http.middlewares'))
}

/**
 * Only a Middleware changes a path. One that cannot be seen may do anything. `found` holds what each reference in the
 * list `name` leads to.
 */
export function rewriteBy(
  found: readonly (readonly Middleware[])[],
  setups: readonly Setup[],
  { name, field }: { readonly name: string; readonly field: string },
): Rewrite | undefined {
  const seen = mapDefined(found, ([middleware, namesake]) =>
    namesake || middleware?.effect.type === 'unknown' ? undefined : middleware,
  )
  const changing = seen.filter(({ effect }) => effect.type !== 'none')
  if (seen.length < found.length || changing.length > MOST_APPLIED) return undefined
  if (setups.some(hasEntryPointMiddlewares)) return undefined

  const howToStrip = `Name a Middleware in ${name} whose stripPrefix lists this route's prefix`
  if (changing.length === 0) return keepsPath({ because: 'no Middleware changes the path', field }, howToStrip)
  const names = listOf(changing.map(({ key, effect }) => `${key} (${effect.type})`))
  return {
    because: `${name} names ${names}`,
    field,
    apply: path => changing.reduce<string | undefined>((result, { effect }) => applyOne(result, effect), path),
    howToStrip,
    howToKeep: `Take ${listOf(changing.map(({ key }) => key))} out of ${name}`,
  }
}

export function rewrite(bound: BoundIngress, route: Route, cluster: ClusterView): Rewrite | undefined {
  const services = servicesOfRoute(bound, route, cluster)
  if (services.some(service => decodeAnnotations(service).settings.has('service.middlewares'))) return undefined
  const found = referencesOf(bound.ingress).map(reference => middlewaresNamed(reference, cluster))
  const name = 'router.middlewares'
  return rewriteBy(found, setupsServing([bound], cluster), { name, field: annotationField(PREFIX + name) })
}
