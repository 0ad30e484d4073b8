import type { IngressPath } from '../../../../model/records.js'
import { defineRule } from '../../../../model/rule.js'
import { describeBackend } from '../../../../toolkit/routing/bound.js'
import { withPathType } from '../../../../toolkit/routing/path-faults.js'
import { source } from '../../examples.js'
import type { ListenerRule } from '../../listener-rules.js'
import { builtRules } from './built.js'
import { withPath } from './examples.js'

function isBareRoot({ path, pathType }: IngressPath): boolean {
  return pathType === 'ImplementationSpecific' && path === '/'
}

function matchesRootAlone({ path, patterns, pathRegexes, readable }: ListenerRule): boolean {
  return isBareRoot(path) && readable && patterns.length === 1 && pathRegexes.length === 0
}

/** A redirect or a fixed answer for the root is common, and a default backend may serve the rest. */
function looksMeant({ action, backend, member }: ListenerRule): boolean {
  const { defaultBackend } = member.bound.ingress.spec
  if (action && action.type !== 'forward') return true
  return defaultBackend !== undefined && describeBackend(defaultBackend) === describeBackend(backend)
}

export const rootOnlyPath = defineRule({
  id: 'alb-root-only-path',
  severity: 'warn',
  harms: 'self',
  summary: 'The only path of a host is "/" with pathType ImplementationSpecific.',
  why: 'An ALB takes such a path literally. The front page loads, and nothing below it does.',
  source: source('model_build_listener_rules'),
  examples: () => ({ bad: [withPath('/')], good: [withPath('/', 'Prefix')] }),
  wakesOn: { ingress: [({ ingress }) => ingress.paths.some(isBareRoot)] },
  *ingress(bound, cluster) {
    const rules = builtRules(bound, cluster)
    // A redirect to HTTPS ahead of the root serves no other path.
    const serving = rules.filter(({ action }) => action?.type !== 'redirect')
    const withOtherPaths = new Set(serving.filter(rule => !matchesRootAlone(rule)).map(({ path }) => path.host))
    for (const rule of serving) {
      const { host, field } = rule.path
      if (withOtherPaths.has(host) || looksMeant(rule)) continue
      yield {
        subject: host,
        field: `${field}.pathType`,
        message: `ImplementationSpecific path "/" matches the root alone on an ALB, so no other URL${host && ` of ${host}`} reaches ${rule.backend.name}.`,
        fix: 'Use pathType Prefix.',
        patch: withPathType(rule.path, 'Prefix'),
      }
    }
  },
})
