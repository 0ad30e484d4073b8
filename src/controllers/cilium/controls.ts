import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls } from '../../model/controls.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { otherAnnotations } from '../../toolkit/hops/controls.js'
import { given, knownLimits, limitOf, NO_LIMIT, secondsOrDuration } from '../../toolkit/hops/limits.js'
import { annotationField } from '../../util/field.js'
import { OLDER_PREFIX, PREFIX } from './annotations.js'
import { optionFor } from './installation.js'

const TIMEOUT = `${PREFIX}request-timeout`
const COVERAGE = { modelled: /^(loadbalancer-mode|tls-passthrough|force-https|request-timeout)$/, tuning: /^/ }

export function controls(bound: BoundIngress, _route: Route, _arrival: Arrival, cluster: ClusterView): Controls {
  const text = bound.ingress.annotations.get(TIMEOUT) ?? optionFor(bound, 'ingress-default-request-timeout', cluster)
  const timeout = limitOf(given('request-timeout', text, annotationField(TIMEOUT)), secondsOrDuration)
  return {
    protections: [],
    limits: knownLimits({ 'body-size': NO_LIMIT, 'request-timeout': timeout }),
    unmodelled: otherAnnotations(bound.ingress, [PREFIX, OLDER_PREFIX], COVERAGE),
  }
}
