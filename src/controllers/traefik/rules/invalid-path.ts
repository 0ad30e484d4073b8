import type { BoundIngress } from '../../../model/controller.js'
import type { Fault } from '../../../model/finding.js'
import type { Release } from '../../../model/installation.js'
import type { Manifest } from '../../../model/manifest.js'
import type { IngressPath } from '../../../model/records.js'
import { defineRule } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { isBefore } from '../../../toolkit/installation/releases.js'
import { respeltWord } from '../../../toolkit/patches.js'
import { re2Problem } from '../../../toolkit/regex/re2.js'
import { isSolver } from '../../../toolkit/routing/bound.js'
import { listOf, nearest, quote } from '../../../util/text.js'
import { decodeAnnotations } from '../annotations/decode.js'
import { PROVIDER_SOURCE, traefikIngress } from '../examples.js'
import { setupsServing } from '../installation/setup.js'
import { usesV2 } from '../routing/rank.js'
import { configOf, matcherOf, MATCHERS } from '../routing/routers.js'

// The first patch of each line that checks the name. The others paste it into the rule.
const CHECKED_SINCE = [
  ['3.0', '2.11.47'],
  ['3.7', '3.6.18'],
] as const
const UNCHECKED = ' Only releases before 2.11.47, 3.6.18 and 3.7.2 take it.'

function mayPasteMatcher(release: Release | undefined): boolean {
  const [, since = '3.7.2'] = CHECKED_SINCE.find(([nextLine]) => isBefore(release, nextLine)) ?? []
  return isBefore(release, since) !== false
}

/** The rule parser takes four spellings of a name, also behind an expression such as "Method(`GET`) &&". */
function makesRule(pathMatcher: string): boolean {
  const last = pathMatcher.trim().split(/\W/).at(-1) ?? ''
  return MATCHERS.some(name =>
    [name, name.toLowerCase(), name.toUpperCase(), `P${name.slice(1).toLowerCase()}`].includes(last),
  )
}

function unknownMatcher({ path, field }: IngressPath, bound: BoundIngress, cluster: ClusterView): Fault {
  const { pathMatcher } = configOf(bound.ingress)
  const meant = nearest(pathMatcher, MATCHERS)
  const mayWork =
    makesRule(pathMatcher) && setupsServing([bound], cluster).some(({ release }) => mayPasteMatcher(release))
  const setting = decodeAnnotations(bound.ingress).settings.get('router.pathmatcher')
  return {
    subject: `matcher ${pathMatcher}`,
    field: setting?.field ?? field,
    severity: mayWork ? 'warn' : 'deny',
    message: `router.pathmatcher ${quote(pathMatcher)} is no matcher, so Traefik drops ImplementationSpecific paths such as ${quote(path)}.${mayWork ? UNCHECKED : ''}`,
    fix: meant ? `Did you mean ${quote(meant)}?` : `Use ${listOf(MATCHERS, 'or')}.`,
    patch: setting && respeltWord(setting.field, setting.text, meant, MATCHERS),
  }
}

function faultOf(entry: IngressPath, bound: BoundIngress, cluster: ClusterView): Fault | undefined {
  const { host, path, field } = entry
  const config = configOf(bound.ingress)
  const matcher = matcherOf(entry, config)
  if (!matcher) return unknownMatcher(entry, bound, cluster)
  const at = { subject: `${host} ${path}`, field }
  if (!host && !path) {
    const message = 'An entry with neither host nor path makes an empty rule, which Traefik drops.'
    return { ...at, severity: 'warn', message, fix: 'Set the path to "/".' }
  }
  if (matcher !== 'PathRegexp') return undefined
  const problem = re2Problem(path)
  if (problem) {
    const message = `Path ${quote(path)} is no regular expression for Go (${problem}), so Traefik drops it.`
    return { ...at, message, fix: 'Correct it. RE2 has neither lookaround nor backreferences.' }
  }
  if (!setupsServing([bound], cluster).every(setup => usesV2({ config }, setup))) return undefined
  return {
    ...at,
    severity: 'warn',
    message: `The v2 rule syntax has no PathRegexp matcher, so Traefik drops path ${quote(path)}.`,
    fix: 'On Traefik 3, set router.rulesyntax to v3. Or remove router.pathmatcher and write the pattern as /{name:regex}.',
  }
}

const withPath = (path: string): Manifest =>
  traefikIngress('shop/site', { 'router.pathmatcher': 'PathRegexp' }, { path, pathType: 'ImplementationSpecific' })

export const invalidPath = defineRule({
  id: 'traefik-invalid-path',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'An ImplementationSpecific path has an unknown matcher, or is a regular expression that Go refuses.',
  why: 'Traefik drops the path with only a log line, and its requests go to another route or get 404.',
  source: `${PROVIDER_SOURCE}, pkg/muxer/http/matcher.go`,
  examples: () => ({ bad: [withPath('/(?!admin).*')], good: [withPath('/v[0-9]+/')] }),
  wakesOn: { ingress: [/\/router\.pathmatcher$/i, ({ ingress }) => ingress.paths.some(({ path }) => !path)] },
  *ingress(bound, cluster) {
    for (const entry of bound.ingress.paths) {
      const fault = faultOf(entry, bound, cluster)
      if (fault) yield isSolver(bound.ingress) ? { ...fault, severity: 'warn' } : fault
    }
  },
})
