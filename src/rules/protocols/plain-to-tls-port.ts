import { defineRule } from '../../model/rule.js'
import { effectOfPlainText, needsHttp2, needsTls } from '../../toolkit/hops/port-protocol.js'
import { describeLeg, hopsOf, legsOf } from '../../toolkit/hops/request-path.js'
import { eitherOf } from '../../util/text.js'
import { probedBackend, site } from './examples.js'
import { between, fieldOfOmission } from './legs.js'

export const plainToTlsPort = defineRule({
  id: 'backend-expects-tls',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  rechecksOn: ['Service'],
  onlyIfFieldIsClean: true,
  summary: 'The controller sends plain HTTP to a backend port that expects TLS.',
  why: 'Requests get 400 or 502, or the backend redirects them to HTTPS without end. The evidence is a known application, a probe, appProtocol, or the name or number of the port.',
  source:
    'kubernetes/ingress-nginx internal/ingress/annotations/backendprotocol/main.go, and its like in each controller',
  examples: () => ({ given: probedBackend('HTTPS'), bad: [site()], good: [site({ 'backend-protocol': 'HTTPS' })] }),
  *routes(set, cluster) {
    for (const leg of legsOf(set, cluster)) {
      const { upstream } = leg
      if (!upstream || upstream.tls || upstream.hasOwnRules) continue
      const evidence = needsTls(leg, cluster)
      if (!evidence) continue
      const http2 = upstream.http2 === true || needsHttp2(leg) !== undefined
      yield {
        ...between(leg, upstream),
        field: fieldOfOmission(set.object, leg, upstream),
        message: `${hopsOf(set, cluster).proxyTitle} sends plain HTTP to ${describeLeg(leg)} (${upstream.because}), but ${evidence.because}. ${effectOfPlainText(evidence)}.`,
        fix: eitherOf(upstream.howToSpeak({ tls: true, http2 }), evidence.howToChange ?? 'Use a port without TLS'),
      }
    }
  },
})
