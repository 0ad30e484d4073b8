import { defineRule } from '../../../model/rule.js'
import { hasOddPath } from '../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../util/text.js'
import { agicIngress, source } from '../examples.js'

// Whether Azure takes `%` is not known, so it passes.
const REFUSED = /[^A-Za-z0-9/\-._~!$()*'+,;=:@%]/u

export function refusedCharacter(path: string): string | undefined {
  return REFUSED.exec(path)?.[0]
}

export const invalidPath = defineRule({
  id: 'agic-invalid-path',
  severity: 'deny',
  harms: 'balancer',
  summary: 'A path holds a character that Application Gateway refuses, as most regular expressions do.',
  why: 'The gateway is written in one request. Once Azure refuses that, no change to any of its Ingresses is applied.',
  source: `${source('appgw/requestroutingrules')}, issue 1145`,
  examples: () => ({
    bad: [agicIngress('shop/site', {}, { path: '/api(/|$)(.*)', pathType: 'ImplementationSpecific' })],
    good: [agicIngress('shop/site', { 'backend-path-prefix': '/' }, { path: '/api/' })],
  }),
  wakesOn: { ingress: [hasOddPath] },
  *ingress({ ingress }) {
    for (const { host, path, field } of ingress.paths) {
      const character = refusedCharacter(path)
      if (!character) continue
      yield {
        subject: `${host} ${path}`,
        field: `${field}.path`,
        message: `Path ${quote(path)} holds ${quote(character)}, which Azure refuses. The gateway then takes no update, for any Ingress.`,
        fix: 'Use a plain Prefix path: the gateway has no regular expressions. To rewrite it, set backend-path-prefix.',
      }
    }
  },
})
