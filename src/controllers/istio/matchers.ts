import type { BoundIngress } from '../../model/controller.js'
import type { PathMatcher } from '../../model/route.js'
import { matcherOfRow } from '../../toolkit/routing/matchers.js'
import { pathsOf } from './paths.js'

export function matchers(bound: BoundIngress): PathMatcher[] {
  return pathsOf(bound).map(matcherOfRow)
}
