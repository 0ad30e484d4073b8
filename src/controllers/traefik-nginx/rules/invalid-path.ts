import type { BoundIngress } from '../../../model/controller.js'
import type { Fault } from '../../../model/finding.js'
import type { Manifest } from '../../../model/manifest.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { re2Problem } from '../../../toolkit/regex/re2.js'
import { hasOddPath } from '../../../toolkit/routing/path-triggers.js'
import { mapDefined } from '../../../util/collections.js'
import { quote } from '../../../util/text.js'
import { isOn } from '../annotations.js'
import { faultsInDialects, type Dialect } from '../dialects.js'
import { servedByTraefik, site, SOURCE } from '../examples.js'
import { entriesOf, makesRouters, patternOf, regexOwner, type Entry } from '../routers.js'

const PATTERN_SYNTAX = /[*|^[\\?]|[.)]\+|\$$/

function faultOf(entry: Entry, bound: BoundIngress, dialect: Dialect, cluster: ClusterView): Fault | undefined {
  const { host, path, pathType, field } = entry
  if (pathType === 'Exact' || /^[\w./-]*$/.test(path)) return undefined
  const owner = regexOwner(bound, host, dialect, cluster)
  if (!owner) {
    if (!PATTERN_SYNTAX.test(path)) return undefined
    return {
      subject: `${host} ${path} literal`,
      field,
      severity: 'warn',
      message: `Traefik matches path ${quote(path)} character for character, so the requests that it is meant for miss it.`,
      fix: 'Use a plain Prefix path, or set use-regex to "true".',
    }
  }
  const problem = re2Problem(patternOf(entry, dialect))
  if (!problem) return undefined
  const imposed = owner === bound ? '' : ` Ingress ${owner.ingress.key} makes every path of this host a pattern.`
  return {
    subject: `${host} ${path}`,
    field,
    severity: imposed ? 'warn' : 'deny',
    message: `Path ${quote(path)} is no regular expression for Go (${problem}), so Traefik drops it.${imposed}`,
    fix: 'Correct it. Traefik serves this class, and unlike nginx it has neither lookaround nor backreferences.',
  }
}

const withPath = (path: string): Manifest =>
  site('shop/site', { 'use-regex': 'true' }, { path, pathType: 'ImplementationSpecific' })

export const invalidPath = defineRule({
  id: 'traefik-nginx-invalid-path',
  severity: 'deny',
  harms: 'self',
  summary: 'A path is a regular expression that Go refuses, or looks like one and is taken literally.',
  why: "The provider compiles paths with Go's regexp, not PCRE. A path that fails is dropped with only a log line.",
  source: `${SOURCE}/translator.go, pkg/muxer/http/matcher.go`,
  examples: () => ({ given: servedByTraefik(), bad: [withPath('/(?!admin).*')], good: [withPath('/v[0-9]+/')] }),
  wakesOn: { ingress: [hasOddPath] },
  ingress: (bound, cluster) =>
    faultsInDialects(bound, cluster, dialect =>
      makesRouters(bound.ingress, dialect) && !isOn(bound.ingress, 'ssl-passthrough', dialect)
        ? mapDefined(entriesOf(bound.ingress), entry => faultOf(entry, bound, dialect, cluster))
        : [],
    ),
})
