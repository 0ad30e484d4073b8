import type { BoundIngress } from '../../model/controller.js'
import type { PathMatcher } from '../../model/route.js'
import { matcherAt, matcherOfRow, passthroughReading } from '../../toolkit/routing/matchers.js'
import { passesTlsThrough } from './annotations.js'
import { pathsOf } from './paths.js'

export function matchers(bound: BoundIngress): PathMatcher[] {
  return pathsOf(bound).map(row =>
    passesTlsThrough(bound.ingress) ? matcherAt(row.source, passthroughReading('tls-passthrough')) : matcherOfRow(row),
  )
}
