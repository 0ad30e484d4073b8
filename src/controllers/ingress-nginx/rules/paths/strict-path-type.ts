import { defineRule } from '../../../../model/rule.js'
import { withPathType } from '../../../../toolkit/routing/path-faults.js'
import { hasOddPath } from '../../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../../util/text.js'
import { nginxIngress, pattern, source, USE_REGEX } from '../../examples.js'
import { guarded } from '../../installation/guards.js'
import { locationsOf } from '../../locations.js'
import { isTakenLiterally } from './regex-not-enabled.js'

export const strictPathType = defineRule({
  id: 'nginx-strict-path-type',
  severity: 'warn',
  harms: 'self',
  summary: 'An Exact or Prefix path has a character other than letters, digits and -_./.',
  why: "ingress-nginx's own webhook refuses it by default since 1.12, though the controller would serve it.",
  source: source('inspector/inspector', 'inspector/rules'),
  examples: () => ({
    bad: [nginxIngress('shop/api', USE_REGEX, { path: '/api/v[0-9]+' })],
    good: [nginxIngress('shop/api', USE_REGEX, pattern('/api/v[0-9]+'))],
  }),
  wakesOn: { ingress: [hasOddPath] },
  *ingress(bound, cluster) {
    const odd = bound.ingress.paths.filter(
      ({ path, pathType }) => pathType !== 'ImplementationSpecific' && /[^\w./-]/.test(path),
    )
    if (odd.length === 0 || !guarded('strict-paths', bound, cluster)) return
    const reported = new Set(
      locationsOf(bound).flatMap(location => (isTakenLiterally(location, cluster) ? location.field : [])),
    )
    for (const { host, path, pathType, field } of odd) {
      if (reported.has(field)) continue
      yield {
        subject: `${host} ${path}`,
        field,
        message: `With pathType ${pathType}, the webhook of ingress-nginx refuses the characters in ${quote(path)}, by default since 1.12.`,
        fix: 'Use pathType ImplementationSpecific, or set strict-validate-path-type: "false" in the ConfigMap of the controller.',
        patch: withPathType({ field, pathType }, 'ImplementationSpecific'),
      }
    }
  },
})
