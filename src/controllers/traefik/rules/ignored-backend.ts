import { defineRule } from '../../../model/rule.js'
import { backend } from '../../../toolkit/examples.js'
import { specBackends } from '../../../toolkit/routing/bound.js'
import { hasDefaultBackend, hasResourceBackend } from '../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../util/text.js'
import { PROVIDER_SOURCE, traefikIngress } from '../examples.js'

export const ignoredBackend = defineRule({
  id: 'traefik-ignored-backend',
  severity: 'warn',
  harms: 'self',
  summary: 'Traefik does not use a backend: a defaultBackend beside rules, or a resource.',
  why: 'It reads defaultBackend only on an Ingress without rules, and routes to Services alone.',
  source: PROVIDER_SOURCE,
  examples: () => ({
    bad: [traefikIngress('shop/site', {}, { spec: { defaultBackend: backend('fallback') } })],
    good: [traefikIngress('shop/site', {}, { paths: [], spec: { defaultBackend: backend('fallback') } })],
  }),
  wakesOn: { ingress: [hasDefaultBackend, hasResourceBackend] },
  *ingress({ ingress }) {
    const { defaultBackend, rules } = ingress.spec
    for (const entry of specBackends(ingress)) {
      if (entry === defaultBackend && rules.length > 0) {
        yield {
          subject: 'defaultBackend',
          field: 'spec.defaultBackend',
          message: `Traefik ignores defaultBackend ${quote(entry.name)}, because this Ingress has rules. Requests that match no path do not reach it.`,
          fix: 'Add it to each host as a Prefix path "/", or move it to an Ingress without rules.',
        }
      } else if (entry.type === 'resource') {
        yield {
          subject: `${entry.kind} ${entry.name}`,
          field: entry.field,
          message: `The backend ${quote(`${entry.kind} ${entry.name}`)} is a resource, so Traefik drops this route.`,
          fix: 'Use a Service, or an IngressRoute for a TraefikService.',
        }
      }
    }
  },
})
