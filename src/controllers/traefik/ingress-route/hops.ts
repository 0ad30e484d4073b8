import type { Certificate, RouteHops } from '../../../model/hops.js'
import type { Route } from '../../../model/route.js'
import type { ClusterView } from '../../../model/view.js'
import { certificateElsewhere } from '../../../toolkit/certificates/from-tls.js'
import { wholeSpecOf } from '../../../toolkit/hops/controls.js'
import { textAt } from '../../../toolkit/hops/spec-values.js'
import { entrancesOf } from '../../../toolkit/hops/entrances.js'
import { entryPointRedirects, listeners } from '../../../toolkit/shared/traefik-listeners.js'
import { seesSpecs } from '../../../toolkit/shared/traefik-middlewares.js'
import { concat, distinct, mapDefined } from '../../../util/collections.js'
import { traefik } from '../index.js'
import { rewriteBy, type Chain } from '../rewrite.js'
import { upstreamOf } from '../upstream.js'
import { controlsOfEntry } from './controls.js'
import type { Entry, IngressRoute } from './records.js'
import { referencesIn, type SchemedBackend } from './references.js'
import { listeningOf } from './routers.js'
import { setupsTaking } from './serving.js'

export interface EntryRoute extends Route {
  readonly backends: readonly SchemedBackend[]
  readonly entry: Entry
  /** Its host is written out, not worked out from a pattern. */
  readonly isNamed: boolean
}

/** Without a Secret of its own, a host may get that of any other object, or of a TLSStore. */
function certificateOf(route: IngressRoute): Certificate | undefined {
  const {
    namespace,
    spec: { tls },
  } = route
  if (tls?.hasResolver)
    return certificateElsewhere('a certificate resolver orders it', 'spec.tls.certResolver', [
      `resolver ${textAt(wholeSpecOf(route), 'tls.certResolver')}`,
    ])
  if (!tls?.secretName) return undefined
  const otherwise = "clients get the controller's default certificate"
  const field = 'spec.tls.secretName'
  return { type: 'secret', namespace, name: tls.secretName, otherwise, because: 'spec.tls names it', field }
}

export function hopsOfRoutes(object: IngressRoute, routes: readonly EntryRoute[], cluster: ClusterView): RouteHops {
  const setups = setupsTaking(object, cluster)
  const installations = mapDefined(setups, ({ installation }) => installation)
  const entries = new Map(routes.map(({ field, entry }) => [field, entry]))
  const named = new Set(routes.filter(({ isNamed }) => isNamed).map(({ host }) => host))
  const backends = concat(distinct(routes.map(route => route.backends)), all => all)
  const schemes = new Map(backends.map(({ field, name, scheme }) => [`${field} ${name}`, scheme]))
  const chainOf = (entry: Entry): Chain => ({
    references: referencesIn(object, entry),
    listening: listeningOf(object),
    setups,
    name: 'middlewares',
    field: entry.field,
  })
  return {
    proxyTitle: traefik.title,
    installations,
    entrances: concat(installations, found => entrancesOf(traefik, found, cluster)),
    listeners: () => concat(installations, found => listeners(found) ?? []),
    certificate: host => (named.has(host) ? certificateOf(object) : undefined),
    redirects({ field }) {
      const found = entryPointRedirects(installations, field)
      return found.length === 0 && entries.get(field)?.middlewares.length ? undefined : found
    },
    rewrite({ field }) {
      const entry = entries.get(field)
      // A parent or a TraefikService may have Middlewares too. The controls list them.
      const isHandedOn = !seesSpecs(cluster) && entry?.services.some(({ isService }) => !isService)
      return !entry || object.spec.hasParents || isHandedOn ? undefined : rewriteBy(chainOf(entry), cluster)
    },
    controls({ field }, { request }) {
      const entry = entries.get(field)
      return entry && controlsOfEntry(object, entry, chainOf(entry), request, cluster)
    },
    upstream: ({ backend: { field, name }, port }) =>
      port &&
      upstreamOf(port, schemes.get(`${field} ${name}`), {
        name: 'scheme',
        field,
        owner: 'its entry',
        howToSet: scheme => `Set scheme: ${scheme} beside the name of the Service`,
      }),
    healthCheck: () => undefined,
  }
}
