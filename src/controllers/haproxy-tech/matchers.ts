import type { BoundIngress } from '../../model/controller.js'
import type { PathMatcher } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { firstBy, matcherAt, matcherOfRow, passthroughReading } from '../../toolkit/routing/matchers.js'
import { passesTlsThrough } from './annotations.js'
import { aclBehind, pathsOf } from './paths.js'

export function matchers(bound: BoundIngress, cluster: ClusterView): PathMatcher[] {
  return pathsOf(bound).map(row =>
    passesTlsThrough(bound)
      ? matcherAt(row.source, passthroughReading('ssl-passthrough'))
      : {
          ...matcherOfRow(row),
          ...(aclBehind(bound, row.source.backend, cluster) && firstBy("its Service's route-acl")),
        },
  )
}
