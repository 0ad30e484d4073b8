import { defineRule } from '../../../../model/rule.js'
import { describeHost } from '../../../../toolkit/routing/hosts.js'
import { gateway, gatewayClass, route as example, SPECIFICATION } from '../../examples.js'
import { isSolver } from '../../exposure.js'
import { byScope, filedUnder, frontsOf, rivalsAmong } from './rivals.js'
import { describeSeat, seatsOf } from './seats.js'

export const mixedKinds = defineRule({
  id: 'gateway-mixed-route-kinds',
  severity: 'warn',
  harms: 'others',
  isConflict: true,
  summary: 'An HTTPRoute and a GRPCRoute share a host on one listener of Istio.',
  why: 'The specification lets a controller refuse the younger of the two. On Istio, one of them is reported to fail.',
  source: `${SPECIFICATION}; istio/istio pull request 59204`,
  examples: () => ({
    given: [gatewayClass('istio.io/gateway-controller'), gateway(), example('shop/site')],
    bad: [example('shop/calls', {}, { kind: 'GRPCRoute' })],
    good: [example('shop/calls', { hostnames: ['grpc.example.com'] }, { kind: 'GRPCRoute' })],
  }),
  wakesOn: {
    gatewayRoute: [
      (route, cluster) => seatsOf(route, cluster).some(({ implementation }) => implementation.id === 'istio'),
    ],
  },
  *gatewayRoute(route, cluster) {
    if (route.kind === 'TLSRoute') return
    const otherKind = route.kind === 'HTTPRoute' ? 'GRPCRoute' : 'HTTPRoute'
    for (const { host, seats, scopes } of frontsOf(route, cluster)) {
      const onIstio = seats.filter(({ implementation }) => implementation.id === 'istio')
      if (onIstio.length === 0 || isSolver(route)) continue
      const others = filedUnder(byScope, otherKind, scopes, '', cluster)
      for (const { other, seat } of rivalsAmong(others, route, { host, seats: onIstio, scopes }, cluster)) {
        if (isSolver(other)) continue
        yield {
          subject: host,
          field: 'spec.hostnames',
          other,
          message: `${other.kind} ${other.key} also serves ${describeHost(host)} on ${describeSeat(seat)}. Istio may serve only one of the two kinds there.`,
          fix: 'Give gRPC a host name of its own, or route the calls with an HTTPRoute too.',
        }
        break
      }
    }
  },
})
