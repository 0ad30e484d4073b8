import { defineRule } from '../../model/rule.js'
import { needsHttp2, refusesTls } from '../../toolkit/hops/port-protocol.js'
import { describeLeg, hopsOf, legsOf } from '../../toolkit/hops/request-path.js'
import { eitherOf } from '../../util/text.js'
import { probedBackend, site } from './examples.js'
import { between } from './legs.js'

export const tlsToPlainPort = defineRule({
  id: 'backend-expects-plain-http',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  rechecksOn: ['Service'],
  summary: "The controller speaks TLS, or passes the client's TLS through, to a backend port that has none.",
  why: 'The handshake fails with "wrong version number", and requests get 500 or 502. Traefik and Azure Application Gateway choose TLS by the name or number of the port alone.',
  source: 'traefik/traefik pkg/provider/kubernetes/ingress/kubernetes.go, and its like in each controller',
  examples: () => ({ given: probedBackend('HTTP'), bad: [site({ 'backend-protocol': 'HTTPS' })], good: [site()] }),
  wakesOn: { routes: [(set, cluster) => legsOf(set, cluster).some(({ upstream }) => upstream?.tls)] },
  *routes(set, cluster) {
    for (const leg of legsOf(set, cluster)) {
      const { upstream } = leg
      const evidence = upstream?.tls && refusesTls(leg, upstream.isGuessed ?? false, cluster)
      if (!upstream || !evidence) continue
      const http2 = upstream.isGrpc === true || needsHttp2(leg) !== undefined
      const does = upstream.passthrough ? "passes the client's TLS on" : 'speaks TLS'
      yield {
        ...between(leg, upstream),
        message: `${hopsOf(set, cluster).proxyTitle} ${does} to ${describeLeg(leg)} (${upstream.because}), but ${evidence.because}. The handshake fails.`,
        fix: eitherOf(upstream.howToSpeak({ tls: false, http2 }), evidence.howToChange ?? 'Use a port with TLS'),
      }
    }
  },
})
