import type { ReviewedKind } from '../../model/kind.js'
import { CLASS_ANNOTATION, type Ingress } from '../../model/records.js'
import { ingress } from '../../toolkit/examples.js'
import { balancerOf } from '../../toolkit/routing/bound.js'
import { builtInKind } from '../define.js'
import { ingressSpec } from '../spec-shapes.js'
import { decodeIngress } from './decode.js'
import { withDefaultClass, withDefaultClassOfItsTime } from './default-class.js'
import { routesOfIngress } from './routes.js'

// An ALB health check that speaks HTTPS to an HTTP port.
const CERTAIN_FAULT = { [CLASS_ANNOTATION]: 'alb', 'alb.ingress.kubernetes.io/healthcheck-protocol': 'HTTPS' }

export const ingressKind: ReviewedKind<Ingress, 'ingress'> = {
  ...builtInKind('networking.k8s.io/v1', 'Ingress', 'ingresses'),
  hook: 'ingress',
  shortNames: ['ing'],
  watch: { need: 'required' },
  // An unreviewed Ingress can take another team's traffic.
  failsClosed: true,
  decode: decodeIngress,
  specShape: ingressSpec,
  subjectOf: (record, context) => context.bind(record),
  routesOf: routesOfIngress,
  withServerDefaults: withDefaultClass,
  asStored: withDefaultClassOfItsTime,
  servingOf: bound => ({ controller: bound.controller, certain: bound.certain, balancer: balancerOf(bound) }),
  probe: (key, annotations) =>
    ingress(key, {
      host: 'doctor.ingress-guard.invalid',
      service: 'ingress-guard-doctor',
      annotations: { ...annotations, ...CERTAIN_FAULT },
    }),
  probeIsFaulty: true,
}
