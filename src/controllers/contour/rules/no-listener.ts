import { DistinctIndex } from '../../../model/indexes.js'
import { defineRule } from '../../../model/rule.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { annotationField } from '../../../util/field.js'
import { ALLOW_HTTP, onHttpListener } from '../annotations.js'
import { contourIngress, PROCESSOR, TLS } from '../examples.js'
import { routesOf, tlsHostsOf } from '../paths.js'

// An Ingress that names no class may be Contour's too.
const securedHosts = new DistinctIndex<true>('hosts with TLS on Contour', {
  ingress: ({ ingress, controller, via }) =>
    controller.id === 'contour' || via === 'none' ? [...tlsHostsOf(ingress)].map(host => [host, '', true]) : [],
})

const annotations = { [ALLOW_HTTP]: 'false' }

export const noListener = defineRule({
  id: 'contour-no-listener',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'allow-http is false, and no Ingress has TLS for the host.',
  why: 'The routes are then on neither listener. A tls host counts only if it is spelt exactly as the host of the rule.',
  source: PROCESSOR,
  examples: () => ({
    given: [contourIngress('blog/site', {}, { host: 'blog.example.com' })],
    bad: [contourIngress('shop/site', {}, { annotations })],
    good: [contourIngress('shop/site', {}, { annotations, spec: TLS })],
  }),
  indexes: [securedHosts],
  wakesOn: { ingress: [keysNamed(ALLOW_HTTP)] },
  *ingress({ ingress }, cluster) {
    if (onHttpListener(ingress)) return
    const own = tlsHostsOf(ingress)
    for (const host of new Set(routesOf(ingress).map(({ source }) => source.host))) {
      if (host && (own.has(host) || !cluster.knows('Ingress') || cluster.distinct(securedHosts, host).length > 0))
        continue
      const cause = host ? `no Ingress has TLS for ${host}` : 'a route without a host never gets TLS'
      yield {
        subject: host,
        field: annotationField(ALLOW_HTTP),
        message: `allow-http is "false" and ${cause}, so Contour serves it on neither HTTP nor HTTPS.`,
        fix: `${host ? `Add ${host} to spec.tls, with a secretName` : 'Give the route a host with spec.tls'}, or remove allow-http.`,
      }
    }
  },
})
