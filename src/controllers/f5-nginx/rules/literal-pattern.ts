import { defineRule } from '../../../model/rule.js'
import { mountOf } from '../../../toolkit/hops/mounts.js'
import { hasOddPath } from '../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../util/text.js'
import { PREFIX, setting } from '../annotations/table.js'
import { f5Class, f5Ingress, source } from '../examples.js'
import { refusal } from '../refusal.js'

const FOREIGN_SWITCH = 'nginx.ingress.kubernetes.io/use-regex'
const PATTERN = { path: '/api/(.*)', pathType: 'ImplementationSpecific' } as const

export const literalPattern = defineRule({
  id: 'f5-literal-pattern',
  severity: 'warn',
  harms: 'self',
  summary: 'A path ends in a wildcard or a pattern, and path-regex is not set.',
  why: 'nginx compares it as literal text, so the requests that were meant go elsewhere.',
  source: source('configs/version1/template_helper'),
  examples: () => ({
    given: [f5Class()],
    bad: [f5Ingress('shop/site', {}, PATTERN)],
    good: [f5Ingress('shop/site', { 'path-regex': 'case_sensitive' }, PATTERN)],
  }),
  wakesOn: { ingress: [hasOddPath] },
  *ingress(bound, cluster) {
    const { ingress } = bound
    if (setting(ingress, 'path-regex') !== undefined) return
    for (const { host, path, field } of ingress.paths) {
      const mount = mountOf({ path: { type: 'by-controller', value: path } })
      if (!mount?.spellsRest) continue
      // Another controller's use-regex is reported as such, and a refused Ingress matches nothing at all.
      if (ingress.annotations.has(FOREIGN_SWITCH) || refusal(bound, cluster)) return
      yield {
        subject: `${host} ${path}`,
        field,
        message: `F5 NGINX compares the path ${quote(path)} as literal text, so the requests that it is meant for miss it.`,
        fix: `Use the Prefix path ${quote(mount.prefix || '/')}, or set ${PREFIX}path-regex.`,
      }
    }
  },
})
