import type { BoundIngress } from '../../model/controller.js'
import type { Rewrite } from '../../model/hops.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { joinPaths, replaceWhole, servicesOfRoute } from '../../toolkit/hops/rewrites.js'
import { re2Pattern } from '../../toolkit/regex/re2.js'
import { keepsUrl } from '../../toolkit/shared/kong-plugins.js'
import { annotationField } from '../../util/field.js'
import { quote } from '../../util/text.js'
import { annotation, PREFIX } from './annotations.js'
import { pathsOf, type KongPath } from './paths.js'
import { pluginsOn } from './running-plugins.js'

/** What strip-path leaves. Of a regex it takes off all that was matched. */
function restOf(path: string, { kind, value }: KongPath): string | undefined {
  if (kind !== 'regex') return path.startsWith(value) ? path.slice(value.length) : undefined
  const [match] = re2Pattern(`^(?:${value})`)?.matchesIn(path) ?? []
  return match && path.slice(match.end)
}

export function rewrite(bound: BoundIngress, route: Route, cluster: ClusterView): Rewrite | undefined {
  const { ingress } = bound
  const [service] = servicesOfRoute(bound, route, cluster)
  const own = pathsOf(ingress).find(({ source }) => source.field === route.field)
  // A plugin or a KongIngress may change the path too.
  const { found, unseen } = pluginsOn(bound, service, cluster)
  const isOverridden = [ingress, service].some(object => object?.annotations.has(`${PREFIX}override`))
  const isExtended = isOverridden || unseen.length > 0 || !found.every(keepsUrl)
  if (!own || !service || isExtended || annotation(ingress, 'path-handling') === 'v1') return undefined

  const target = annotation(ingress, 'rewrite')
  if (target !== undefined) {
    return {
      because: `rewrite is ${quote(target)}`,
      field: annotationField(`${PREFIX}rewrite`),
      apply: path => replaceWhole(path, own.kind === 'regex' ? own.value : '', target || '/'),
      howToStrip: `Use ${PREFIX}strip-path: "true" and a plain Prefix path, in place of rewrite`,
      howToKeep: 'Remove rewrite',
    }
  }

  const strips = annotation(ingress, 'strip-path')?.toLowerCase() === 'true'
  const added = service.annotations.get(`${PREFIX}path`)
  const base = added?.startsWith('/') ? added : '/'
  return {
    because: `strip-path is ${strips ? 'on' : 'off'}${base === '/' ? '' : ` and the Service adds the path ${quote(base)}`}`,
    field: annotationField(`${PREFIX}strip-path`),
    apply(path) {
      const rest = strips ? restOf(path, own) : path
      return rest === undefined ? undefined : joinPaths(base, rest)
    },
    howToStrip: `Use ${PREFIX}strip-path: "true" with a plain Prefix path`,
    howToKeep: strips ? 'Remove strip-path' : undefined,
  }
}
