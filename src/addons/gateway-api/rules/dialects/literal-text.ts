import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { prefixMeantBy } from '../../../../toolkit/routing/path-faults.js'
import { concat } from '../../../../util/collections.js'
import { quote } from '../../../../util/text.js'
import { onPath, SPECIFICATION } from '../../examples.js'
import { filtersOf } from '../../filters.js'
import type { Implementation } from '../../implementations.js'
import type { RouteRule } from '../../records.js'
import { hasFilters } from '../triggers.js'
import { servedBy, withRule } from './examples.js'
import { onAllServers } from './servers.js'

// Parentheses, `+` and `$` alone also occur in real URLs, such as OData's `/$metadata`.
const PATTERN_SYNTAX = /[*[|\\^]|\.\+|\(\?|\$$/
const CAPTURE = /\$\d|\$\{\d\}|\\\d/

/** What a controller refuses outright is left to `gateway-feature-unsupported`. */
function* inRule(rule: RouteRule, { limits, expandsText }: Implementation): Iterable<Fault> {
  for (const { path, grpc } of rule.matches) {
    const { type, value, field } = path
    if (grpc || type === 'RegularExpression' || !PATTERN_SYNTAX.test(value)) continue
    if (value.includes('*') && (type === 'Exact' ? expandsText : limits?.StarInPrefix)) continue
    const prefix = prefixMeantBy(value)
    yield {
      subject: `${type} ${value}`,
      field,
      message: `The ${type} path ${quote(value)} is compared as plain text, so the requests that it seems to match do not reach this rule.`,
      fix: prefix ? `Use the PathPrefix ${quote(prefix)}, which takes all below it.` : 'Use type RegularExpression.',
    }
  }
  for (const { rewrite, redirect, field } of filtersOf(rule)) {
    const value = (rewrite ?? redirect)?.path?.value ?? ''
    const capture = CAPTURE.exec(value)?.[0]
    if (!capture || (rewrite && expandsText) || (value.includes('$') && limits?.DollarInNewPath)) continue
    yield {
      subject: `new path ${value}`,
      field,
      message: `A ${rewrite ? 'rewrite' : 'redirect'} has no captures, so ${quote(capture)} stays as it is written in the new path ${quote(value)}.`,
      fix: 'Match a PathPrefix and use ReplacePrefixMatch, which keeps the rest of the path.',
    }
  }
}

export const literalText = defineRule({
  id: 'gateway-literal-text',
  severity: 'warn',
  harms: 'self',
  summary: 'An Exact or PathPrefix path holds "*" or a pattern, or a rewrite or redirect holds "$1".',
  why: 'Both are plain text in Gateway API. The route is Accepted, and requests miss it or go to a path with "$1" in it.',
  source: `${SPECIFICATION}/httproute_types.go`,
  examples: () => ({ given: servedBy(), bad: [withRule(onPath('/api/*'))], good: [withRule(onPath('/api'))] }),
  wakesOn: {
    gatewayRoute: [
      hasFilters,
      ({ spec }) => spec.rules.some(({ matches }) => matches.some(({ path }) => PATTERN_SYNTAX.test(path.value))),
    ],
  },
  gatewayRoute: (route, cluster) =>
    onAllServers(route, cluster, ({ implementation }) =>
      concat(route.spec.rules, rule => inRule(rule, implementation)),
    ),
})
