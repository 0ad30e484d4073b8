import { defineRule } from '../../../model/rule.js'
import { resourceBackends } from '../../../toolkit/routing/path-faults.js'
import { hasDefaultBackend, hasResourceBackend } from '../../../toolkit/routing/path-triggers.js'
import { CONVERSION, istioIngress } from '../examples.js'
import { pathsOf } from '../paths.js'

export const ignoredBackend = defineRule({
  id: 'istio-ignored-backend',
  severity: 'deny',
  harms: 'self',
  summary: 'An Ingress has a defaultBackend, or a backend that is a resource.',
  why: 'Istio ignores both, with only a log line. It is denied if no route and no certificate is left.',
  source: CONVERSION,
  examples: () => ({
    bad: [
      istioIngress('shop/site', {
        paths: [],
        spec: { defaultBackend: { service: { name: 'web', port: { number: 80 } } } },
      }),
    ],
    good: [istioIngress('shop/site')],
  }),
  wakesOn: { ingress: [hasResourceBackend, hasDefaultBackend] },
  *ingress(bound) {
    const { paths, spec } = bound.ingress
    // A tls entry opens HTTPS for the routes of other Ingresses too.
    const isEmpty = pathsOf(bound).length === 0 && !spec.tls.some(({ secretName }) => secretName)
    const severity = isEmpty ? 'deny' : 'warn'
    for (const fault of resourceBackends(
      paths.map(({ backend }) => backend),
      'Istio knows only Services, and skips the path.',
    ))
      yield { ...fault, severity }
    if (!spec.defaultBackend) return
    yield {
      subject: 'defaultBackend',
      field: spec.defaultBackend.field,
      severity,
      message: `Istio ignores defaultBackend, so ${isEmpty ? 'this Ingress routes nothing' : 'requests that match no path get 404'}.`,
      fix: 'Replace it with a rule that has the Prefix path "/".',
    }
  },
})
