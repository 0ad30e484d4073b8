import type { BoundIngress } from '../../model/controller.js'
import type { PathMatcher } from '../../model/route.js'
import { matcherOfRow } from '../../toolkit/routing/matchers.js'
import { routesOf } from './paths.js'

export function matchers({ ingress }: BoundIngress): PathMatcher[] {
  return routesOf(ingress).map(matcherOfRow)
}
