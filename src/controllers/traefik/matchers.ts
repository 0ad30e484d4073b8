import type { BoundIngress } from '../../model/controller.js'
import type { PathMatcher } from '../../model/route.js'
import { matcherAt, type Reading } from '../../toolkit/routing/matchers.js'
import { priorityOf } from './routing/rank.js'
import { configOf, matcherOf, type Router } from './routing/routers.js'

function readingOf({ path: value, matcher, config }: Router, isPrefixType: boolean): Reading {
  if (matcher === 'PathRegexp') return { type: 'regex-search', value }
  // In the syntax of v2, braces hold a pattern.
  if (value.includes('{')) return { type: 'glob', value: value.replace(/\{.*/s, '*'), isUnsure: true }
  if (matcher === 'Path') return { type: 'exact', value }
  return { type: isPrefixType && config.priority === undefined ? 'segments' : 'characters', value }
}

export function matchers({ ingress }: BoundIngress): PathMatcher[] {
  const config = configOf(ingress)
  return ingress.paths.flatMap(entry => {
    const { host, path, pathType, backend, field } = entry
    const matcher = matcherOf(entry, config)
    if (!matcher || backend.type !== 'service') return []
    const router: Router = { config, host, path, matcher, backend, field, isDefault: false }
    const usual: Router = { ...router, matcher: 'PathPrefix', config: { ...config, priority: undefined } }
    return matcherAt(entry, {
      ...readingOf(router, pathType === 'Prefix'),
      precedes: prefix => priorityOf(router, {}) >= priorityOf({ ...usual, path: prefix }, {}),
      rankedBy: 'router.priority',
    })
  })
}
