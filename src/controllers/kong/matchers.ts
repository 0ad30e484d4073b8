import type { BoundIngress } from '../../model/controller.js'
import type { PathMatcher } from '../../model/route.js'
import { firstBy, matcherAt } from '../../toolkit/routing/matchers.js'
import { conditionsOf } from './conditions.js'
import { pathsOf } from './paths.js'

/** A route with more kinds of condition is tried first, whatever its path. */
export function matchers({ ingress }: BoundIngress): PathMatcher[] {
  const { methods, snis, headers } = conditionsOf(ingress)
  const condition = methods.length > 0 ? 'methods' : snis.length > 0 ? 'snis' : headers.size > 0 ? 'headers' : undefined
  return pathsOf(ingress).map(({ source, kind, value }) =>
    matcherAt(source, {
      type: kind === 'regex' ? 'regex-start' : kind,
      value,
      ...(condition && firstBy(`its ${condition} annotation`)),
    }),
  )
}
