import { defineRule } from '../../../model/rule.js'
import { hasOddPath } from '../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../util/text.js'
import { agicIngress, source } from '../examples.js'
import { refusedCharacter } from './invalid-path.js'

// Brackets, `+` and an inner `$` also occur in real paths, such as OData's.
const PATTERN_TEXT = /\.[*+]|\*.|\$$|\)[*+]/

export const pathPattern = defineRule({
  id: 'agic-path-pattern',
  severity: 'warn',
  harms: 'self',
  summary: 'A path looks like a regular expression, or has a * before its end.',
  why: 'Application Gateway knows one wildcard, a final *. Anything else does not match what its author meant.',
  source: source('appgw/requestroutingrules'),
  examples: () => ({
    bad: [agicIngress('shop/site', {}, { path: '/api/.*', pathType: 'ImplementationSpecific' })],
    good: [agicIngress('shop/site', {}, { path: '/api/*', pathType: 'ImplementationSpecific' })],
  }),
  wakesOn: { ingress: [hasOddPath] },
  *ingress({ ingress }) {
    for (const { host, path, field } of ingress.paths) {
      if (!PATTERN_TEXT.test(path) || refusedCharacter(path)) continue
      yield {
        subject: `${host} ${path}`,
        field: `${field}.path`,
        message: `Path ${quote(path)} looks like a pattern, but the gateway knows only a final *. It will not match as meant.`,
        fix: 'Use a plain Prefix path. To rewrite it, set backend-path-prefix.',
      }
    }
  },
})
