import { defineRule } from '../../../model/rule.js'
import { mountOf } from '../../../toolkit/hops/mounts.js'
import { hasOddPath } from '../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../util/text.js'
import { ngrokIngress, sources } from '../examples.js'

export const literalPattern = defineRule({
  id: 'ngrok-literal-pattern',
  severity: 'warn',
  harms: 'self',
  summary: 'A path ends in a wildcard or a pattern.',
  why: 'The operator knows exact paths and prefixes only, so the requests that were meant go elsewhere.',
  source: sources.translation,
  examples: () => ({
    bad: [ngrokIngress('shop/site', {}, { path: '/api/*' })],
    good: [ngrokIngress('shop/site', {}, { path: '/api/' })],
  }),
  wakesOn: { ingress: [hasOddPath] },
  *ingress({ ingress }) {
    for (const { host, path, field } of ingress.paths) {
      const mount = mountOf({ path: { type: 'by-controller', value: path } })
      if (!mount?.spellsRest) continue
      yield {
        subject: `${host} ${path}`,
        field,
        message: `ngrok compares the path ${quote(path)} as literal text, so the requests that it is meant for miss it.`,
        fix: `Use the Prefix path ${quote(mount.prefix || '/')}.`,
      }
    }
  },
})
