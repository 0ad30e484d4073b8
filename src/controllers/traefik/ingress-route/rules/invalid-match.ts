import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import { mapDefined } from '../../../../util/collections.js'
import { ingressRoute, traefikWithRoutes } from '../examples.js'
import { hasPlaceholder } from '../match/syntax.js'
import { entryRoutersOf, type EntryRouter } from '../routers.js'
import { readsAsV2, refusalIn, setupsTaking } from '../serving.js'

const DROPS = 'Traefik drops the route, which then answers 404.'

/** `readings` says for each installation whether it reads the rule as v2. */
function faultOf(router: EntryRouter, readings: readonly (boolean | undefined)[]): Fault | undefined {
  const { match: subject } = router.entry
  const field = `${router.entry.field}.match`
  const [inV2, inV3] = [refusalIn(router, true), refusalIn(router, false)]
  if (inV2 && inV3) {
    const fix = 'Write it like Host(`example.com`) && (Path(`/a`) || PathPrefix(`/b`)).'
    return { subject, field, message: `The rule is invalid: it ${readings[0] ? inV2 : inV3}. ${DROPS}`, fix }
  }
  if (inV2 && readings.length > 0 && readings.every(Boolean)) {
    const fix = 'Write it in the v2 syntax, or on Traefik 3 set syntax: v3 on the route.'
    return { subject, field, message: `Read in the v2 syntax, the rule ${inV2}. ${DROPS}`, fix }
  }
  // An installation that reads it as v2 may be the one that is meant.
  if (readings.length === 0 || readings.includes(true)) return undefined
  const isKnown = !readings.includes(undefined)
  const placeholder = router.terms.find(hasPlaceholder)
  if (!inV3 && !placeholder) return undefined
  const effect = inV3
    ? `the rule ${inV3}. ${DROPS}`
    : `${placeholder?.name ?? ''} has no {placeholders}, so it never matches what is meant.`
  return {
    subject,
    field,
    severity: isKnown && inV3 ? 'deny' : 'warn',
    sharedCause: isKnown ? undefined : 'rules in the syntax of Traefik 2',
    message: `${isKnown ? 'Read' : 'If it is read'} in the v3 syntax, the default of Traefik 3, ${effect}`,
    fix: 'Use one value per matcher, joined by ||, and Go patterns in HostRegexp and PathRegexp. If it is written for v2, set syntax: v2 on the route.',
  }
}

export const invalidMatch = defineRule({
  id: 'traefik-invalid-match',
  severity: 'deny',
  harms: 'self',
  impact: 'no-traffic',
  summary: "An IngressRoute's match does not parse, or is written in the other rule syntax.",
  why: 'Traefik disables that route, with no status and no Event. Where the syntax in force cannot be seen, a rule that is valid in one of them is never denied.',
  source:
    'traefik/traefik pkg/rules/parser.go, pkg/muxer/http/matcher.go and matcher_v2.go; vulcand/predicate parse.go',
  examples: () => ({
    given: [traefikWithRoutes()],
    bad: [ingressRoute('shop/site', 'Host(`shop.example.com`, `www.example.com`)')],
    good: [ingressRoute('shop/site', 'Host(`shop.example.com`) || Host(`www.example.com`)')],
  }),
  traefikIngressRoute: (route, cluster) =>
    mapDefined(entryRoutersOf(route), router =>
      faultOf(
        router,
        setupsTaking(route, cluster).map(setup => readsAsV2(route, router.entry, setup)),
      ),
    ),
})
