import { defineRule } from '../../../model/rule.js'
import { hasOddPath } from '../../../toolkit/routing/path-triggers.js'
import { quote } from '../../../util/text.js'
import { decodeAnnotations } from '../annotations/decode.js'
import { PROVIDER_SOURCE, traefikIngress } from '../examples.js'
import { setupsServing } from '../installation/setup.js'
import { usesV2 } from '../routing/rank.js'
import { configOf, matcherOf } from '../routing/routers.js'

// Parentheses, dots, plus signs and an inner dollar sign all occur in real paths.
const PATTERN_SYNTAX = /[*|^[\\?]|[.)]\+|\$$/

/** The path without the `{name:regex}` parts that the v2 syntax reads. They may nest. */
function outsideBraces(path: string): string {
  let depth = 0
  let rest = ''
  for (const character of path) {
    if (character === '{') depth++
    if (depth === 0) rest += character
    else if (character === '}' && --depth === 0) rest += '_'
  }
  return rest
}

export const literalPattern = defineRule({
  id: 'traefik-literal-pattern',
  severity: 'warn',
  harms: 'self',
  summary: 'A path looks like a regular expression or a wildcard, and Traefik takes it literally.',
  why: 'Only an ImplementationSpecific path with the PathRegexp matcher is a pattern, or a {name:regex} part in the v2 syntax.',
  source: PROVIDER_SOURCE,
  examples: () => ({
    bad: [traefikIngress('shop/site', {}, { path: '/api/*' })],
    good: [traefikIngress('shop/site', {}, { path: '/api/' })],
  }),
  wakesOn: { ingress: [hasOddPath] },
  *ingress(bound, cluster) {
    if (decodeAnnotations(bound.ingress).fatal.length > 0) return
    const config = configOf(bound.ingress)
    for (const entry of bound.ingress.paths) {
      const { host, path, field } = entry
      const matcher = matcherOf(entry, config)
      if (!matcher || matcher === 'PathRegexp') continue
      const plain = outsideBraces(path)
      const literal =
        PATTERN_SYNTAX.test(plain) ||
        (plain !== path && setupsServing([bound], cluster).every(setup => usesV2({ config }, setup) === false))
      if (!literal) continue
      yield {
        subject: `${host} ${path}`,
        field,
        message: `Traefik matches path ${quote(path)} character for character, so the requests that it is meant for miss it.`,
        fix: 'Use a plain Prefix path, or a Go regular expression with pathType ImplementationSpecific and router.pathmatcher: PathRegexp.',
      }
    }
  },
})
