import { defineRule } from '../../../model/rule.js'
import { passesTlsThrough } from '../annotations.js'
import { REPOSITORY, techIngress } from '../examples.js'
import { aclBehind } from '../paths.js'

export const hostlessPath = defineRule({
  id: 'haproxy-tech-hostless-path',
  severity: 'deny',
  harms: 'self',
  summary: 'A rule without a host uses ssl-passthrough, or has no path.',
  why: 'The controller drops the route, with only a log line. Passthrough routes by the name in the TLS handshake.',
  source: `${REPOSITORY} pkg/route/route.go`,
  examples: () => ({
    bad: [techIngress('shop/site', { 'ssl-passthrough': 'true' }, { host: '' })],
    good: [techIngress('shop/site', { 'ssl-passthrough': 'true' })],
  }),
  wakesOn: { ingress: [({ ingress }) => ingress.paths.some(({ host }) => !host)] },
  *ingress(bound, cluster) {
    const isPassed = passesTlsThrough(bound)
    for (const { host, path, backend, field } of bound.ingress.paths) {
      if (host || (path && !isPassed) || aclBehind(bound, backend, cluster)) continue
      yield {
        subject: `${path} ${backend.name}`,
        field,
        // The default backend may be there to serve these requests.
        severity: bound.ingress.spec.defaultBackend ? 'warn' : 'deny',
        message: `${isPassed ? 'ssl-passthrough needs a host, and this rule has none' : 'This route has neither a host nor a path'}, so HAProxy drops it.`,
        fix: isPassed ? 'Give the rule a host, or remove ssl-passthrough.' : 'Set the path to "/".',
      }
    }
  },
})
