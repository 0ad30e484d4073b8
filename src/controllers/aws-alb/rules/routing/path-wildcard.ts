import type { IngressPath } from '../../../../model/records.js'
import { defineRule } from '../../../../model/rule.js'
import { asPrefix } from '../../../../toolkit/routing/path-faults.js'
import { hasOddPath } from '../../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../../util/text.js'
import { source } from '../../examples.js'
import { stopsUpdating } from '../../group/size.js'
import { builtRules, hasForbiddenWildcard } from './built.js'
import { withPath } from './examples.js'

function fixFor({ path }: IngressPath): string {
  if (/[()^]|\.\*/.test(path)) return REGEX_FIX
  const stem = /^([^*?]*)\/\*$/.exec(path)?.[1]
  const plain = stem === undefined ? 'Drop the wildcard' : `Write ${quote(stem || '/')} with pathType Prefix`
  return `${plain}, or use pathType ImplementationSpecific.`
}

export const REGEX_FIX =
  'Use a plain path. For a regex, set use-regex-path-match to "true", use pathType ImplementationSpecific and write an extra "/" before it.'

export const pathWildcard = defineRule({
  id: 'alb-path-wildcard',
  severity: 'deny',
  harms: 'balancer',
  summary: 'A Prefix or Exact path contains * or ?.',
  why: 'The controller takes wildcards in ImplementationSpecific paths only, so the whole ALB stops updating.',
  source: source('model_build_listener_rules'),
  examples: () => ({ bad: [withPath('/api/*', 'Prefix')], good: [withPath('/api', 'Prefix')] }),
  wakesOn: { ingress: [hasOddPath] },
  *ingress(bound, cluster) {
    for (const { path, member } of builtRules(bound, cluster)) {
      if (!hasForbiddenWildcard(path)) continue
      yield {
        subject: path.path,
        field: `${path.field}.path`,
        message: `${path.pathType} path ${quote(path.path)} contains a wildcard. The controller refuses it and ${stopsUpdating(member, cluster)}.`,
        fix: fixFor(path),
        patch: /^[^*?]*\/\*$/.test(path.path) ? asPrefix(path) : undefined,
      }
    }
  },
})
