import type { Need, PathMatcher, Route, RoutePath, RouteSet, TlsGap } from '../../../model/route.js'
import type { ClusterView } from '../../../model/view.js'
import { isChallengePath } from '../../../toolkit/routing/bound.js'
import { hostPattern, normalHost, regexPattern } from '../../../toolkit/routing/host-patterns.js'
import { call } from '../../../toolkit/shared/traefik-routers.js'
import { concat } from '../../../util/collections.js'
import { CLASS_FIELD } from '../../../util/field.js'
import { perView } from '../../../util/memo.js'
import { clip, printable, quote } from '../../../util/text.js'
import { tlsOn } from '../exposure.js'
import { STOCK_CLASS } from '../names.js'
import { hopsOfRoutes, type EntryRoute } from './hops.js'
import { conditionsOf, isLiteral, valueOf, type Alternative } from './match/alternatives.js'
import type { Term } from './match/parse.js'
import { hasPlaceholder } from './match/syntax.js'
import type { Entry, IngressRoute } from './records.js'
import { backendsOf, isQuotedNumber, middlewaresFor, portOf } from './references.js'
import { entryRoutersOf, listeningOf, type EntryRouter } from './routers.js'
import { classOf, readsAsV2, setupsTaking } from './serving.js'

/** A name or a glob that covers all that a HostRegexp matches. */
export function globOf(pattern: Term, isV2: boolean | undefined): string {
  const value = valueOf(pattern)
  // Read as v3, a bar would open the pattern to other domains.
  if (isV2 ?? (hasPlaceholder(pattern) && !value.includes('|'))) return normalHost(value.replace(/^[^]*\}/, '*'))
  const bare = value.replace(/^\(\?i\)/, '')
  if (/^\^(?:[\w-]|\\\.)+\$$/.test(bare)) return normalHost(bare.replace(/[\\^$]/g, ''))
  // A choice within plain brackets leaves the end of the name as it is.
  return regexPattern(bare.replace(/\((?:\?:)?[\w|-]+\)/g, 'x'), '').pattern
}

function pathOf(path: Term | undefined): RoutePath {
  const type = !path || isLiteral(path) ? (path?.name === 'Path' ? 'exact' : 'characters') : 'regex'
  return { type, value: valueOf(path) || '/' }
}

export function describeConditions(alternative: Pick<Alternative, 'others'>): string | undefined {
  const conditions = conditionsOf(alternative).join(' && ')
  return conditions ? `it matches ${printable(clip(conditions, 200))}` : undefined
}

function needsOf({ others }: Alternative): Need[] {
  return concat(others, ({ name: matcher, values }): Need[] => {
    const [first = '', second] = values
    const isRegex = matcher.endsWith('Regexp')
    if (matcher === 'Method') return [{ part: 'method', name: '', value: first.toUpperCase() }]
    if (matcher.startsWith('Header')) return [{ part: 'header', name: first.toLowerCase(), value: second, isRegex }]
    // The syntax of v2 has `name=value`.
    const [name = '', value = ''] = second === undefined ? first.split('=') : [first, second]
    return matcher.startsWith('Query') ? [{ part: 'query', name, value, isRegex }] : []
  })
}

function matcherOf({ host, field }: Route, { path, others }: Alternative, { priority }: EntryRouter): PathMatcher {
  const { type, value } = pathOf(path)
  const spared = others.filter(({ name, negated }) => negated && name.startsWith('Path'))
  const precedes = (prefix: string): boolean | undefined => {
    if (priority < `${call('Host', host)} && ${call('PathPrefix', prefix)}`.length) return false
    if (spared.some(term => term.name === 'PathPrefix' && `${prefix}/`.startsWith(valueOf(term)))) return false
    return spared.some(({ name }) => name === 'PathRegexp') ? undefined : true
  }
  const common = { field, host, text: value, precedes, rankedBy: 'its priority' }
  if (type === 'exact' || type === 'characters') return { ...common, type, value }
  if (path?.name === 'PathRegexp') return { ...common, type: 'regex-search', value, isUnsure: spared.length > 0 }
  return { ...common, type: 'glob', value: value.replace(/\{.*/s, '*'), isUnsure: true }
}

function tlsGapOf(object: IngressRoute, entry: Entry | undefined, cluster: ClusterView): TlsGap | undefined {
  if (object.spec.hasParents || tlsOn(listeningOf(object), setupsTaking(object, cluster)) === 'served') return undefined
  const mayRedirect = entry?.middlewares.some(named =>
    middlewaresFor(object, named, cluster).every(({ mayRedirect }) => mayRedirect),
  )
  return mayRedirect ? undefined : { field: 'spec', instead: 'Add spec.tls, or a Middleware that redirects to HTTPS' }
}

function build(object: IngressRoute, cluster?: ClusterView): RouteSet {
  const placed = concat(entryRoutersOf(object), router => {
    const { entry } = router
    const backends = router.alternatives.length > 0 ? backendsOf(object, entry, cluster) : []
    const [isV2, ...further] = cluster
      ? setupsTaking(object, cluster).map(setup => readsAsV2(object, entry, setup))
      : []
    return router.alternatives.map(alternative => {
      const { hostPattern: pattern, path } = alternative
      const host = pattern ? globOf(pattern, further.includes(!isV2) ? undefined : isV2) : alternative.host
      const route: EntryRoute = {
        field: entry.field,
        host: host === '*' && !pattern ? '' : host,
        hostField: `${entry.field}.match`,
        path: pathOf(path),
        fallback: !host && object.spec.hasParents ? 'own-hosts' : undefined,
        backends,
        condition: describeConditions(alternative),
        needs: needsOf(alternative),
        entry,
        isNamed: !pattern,
      }
      return { route, alternative, router }
    })
  })
  const routes = placed.map(({ route }) => route)
  const entries = new Map(object.spec.routes.map(entry => [entry.field, entry]))
  const className = classOf(object) || STOCK_CLASS
  return {
    object,
    attachedTo: className,
    ingressClass: { name: className, field: CLASS_FIELD },
    routes,
    isSolver: routes.length > 0 && routes.every(({ path }) => isChallengePath(path?.value ?? '')),
    inCluster: view => routeSetIn(object, view),
    matchers: () => placed.map(({ route, alternative, router }) => matcherOf(route, alternative, router)),
    certificateHosts: () => object.spec.tls?.domains.map(name => hostPattern(name, 'spec.tls.domains')) ?? [],
    tlsGap: ({ field }, view) => tlsGapOf(object, entries.get(field), view),
    exposed: ({ policy }) =>
      policy.classes.get(className)?.internetFacing
        ? {
            field: CLASS_FIELD,
            because: `Class ${quote(className)} is internet-facing.`,
            instead: 'Use an internal class',
          }
        : undefined,
    // A number in quotes has a rule of its own.
    portOf: (service, port) =>
      portOf(service, port) ?? (isQuotedNumber(port) ? portOf(service, Number(port)) : undefined),
    hops: view => hopsOfRoutes(object, routes, view),
    missingPortEffect: () => 'Traefik drops the route',
  }
}

export function routeSetOf(object: IngressRoute): RouteSet {
  return build(object)
}

export const routeSetIn = perView((object: IngressRoute, cluster: ClusterView): RouteSet => build(object, cluster))
