import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { readPcre } from '../../../../toolkit/regex/pcre.js'
import { re2Problem } from '../../../../toolkit/regex/re2.js'
import { pcreAndRustProblem } from '../../../../toolkit/regex/rust.js'
import { concat, mapDefined } from '../../../../util/collections.js'
import { quote } from '../../../../util/text.js'
import { onPath } from '../../examples.js'
import type { Implementation } from '../../implementations.js'
import type { RouteMatch, TextMatch } from '../../records.js'
import { hasPattern } from '../triggers.js'
import { ENVOY_GATEWAY, servedBy, withRule } from './examples.js'
import { onAllServers, subjectOf } from './servers.js'

interface Pattern extends TextMatch {
  readonly part: 'path' | 'method' | 'header' | 'query'
}

const LOOKAROUND = /\(\?<?[=!]/

function patternsOf({ path, grpc, headers, query }: RouteMatch): Pattern[] {
  // Some controllers join the two before they compile them, which takes the most.
  const call = grpc && `/${grpc.service || '.+'}/${grpc.method || '.+'}`
  const all: Pattern[] = [
    { ...path, value: call ?? path.value, part: grpc ? 'method' : 'path' },
    ...headers.map((found): Pattern => ({ ...found, part: 'header' })),
    ...query.map((found): Pattern => ({ ...found, part: 'query' })),
  ]
  return all.filter(({ type }) => type === 'RegularExpression')
}

function problemIn(dialect: Implementation['regexDialect'], source: string): string | undefined {
  // Envoy's RE2 knows \C, and Go's does not.
  if (dialect === 're2') return re2Problem(source.replaceAll('\\C', '\\d'))
  if (dialect === 'pcre') return readPcre(source).problem
  if (dialect === 'pcre-or-rust') return pcreAndRustProblem(source)
  return problemIn('re2', source) && readPcre(source).problem
}

function faultOf({ part, value, field }: Pattern, implementation: Implementation): Fault | undefined {
  const { regexDialect, regexShape } = implementation
  const isMisshapen = part === 'path' && regexShape?.test.test(value) === false
  const problem = isMisshapen ? regexShape.demand : problemIn(regexDialect, value)
  if (!problem) return undefined
  const looksAround = regexDialect === 're2' && LOOKAROUND.test(value)
  const refuses = regexDialect ? `${subjectOf(implementation)} refuses` : 'Neither RE2 nor PCRE takes'
  return {
    subject: `${part} ${value}`,
    field,
    severity: regexDialect || pcreAndRustProblem(value) ? 'deny' : 'warn',
    message: `${refuses} the ${part} pattern ${quote(value)}: ${looksAround ? 'RE2 has no lookahead or lookbehind' : problem}. The rule gets no requests.`,
    fix: looksAround
      ? 'Match the wider case here, and give the exception a rule of its own that outranks this one.'
      : isMisshapen
        ? 'Start with "/", without "^". Put "(?i)" after that slash, and write repeats out.'
        : 'Correct the pattern. For any text write ".*", and put a backslash before a literal bracket.',
  }
}

export const regexInvalid = defineRule({
  id: 'gateway-regex-invalid',
  severity: 'deny',
  harms: 'self',
  summary: "A path, header or query pattern does not compile in the controller's dialect.",
  why:
    'The controller drops the rule, and Traefik still reports the route as Accepted. For an unknown controller only ' +
    'what no dialect takes is reported. It only warns if another parent of the route may take the pattern.',
  source:
    'envoyproxy/gateway internal/gatewayapi/route.go; traefik/traefik pkg/provider/kubernetes/gateway/httproute.go; ' +
    'nginx/nginx-gateway-fabric internal/controller/nginx/config/validation/common.go',
  examples: () => ({
    given: servedBy(ENVOY_GATEWAY),
    bad: [withRule(onPath('/api/(?!internal/).*', 'RegularExpression'))],
    good: [withRule(onPath('/api/v[12]/.*', 'RegularExpression'))],
  }),
  wakesOn: { gatewayRoute: [hasPattern] },
  gatewayRoute(route, cluster) {
    const patterns = concat(route.spec.rules, ({ matches }) => concat(matches, patternsOf))
    if (patterns.length === 0) return []
    return onAllServers(route, cluster, ({ implementation }) =>
      mapDefined(patterns, pattern => faultOf(pattern, implementation)),
    )
  },
})
