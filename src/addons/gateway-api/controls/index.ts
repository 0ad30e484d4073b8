import type { Arrival, Controls, Protection } from '../../../model/controls.js'
import type { HttpRequest } from '../../../model/request.js'
import type { ClusterView } from '../../../model/view.js'
import { knownLimits } from '../../../toolkit/hops/limits.js'
import type { Attachment } from '../attachment.js'
import { compareHosts, hostCovers } from '../hostnames.js'
import type { Filter, GatewayRoute, RouteRule } from '../records.js'
import { extensionControls } from './extensions.js'
import { isKongPlugin, kongControls } from './kong.js'
import { entryPointControls, isMiddleware, middlewareControls } from './middlewares.js'
import { policyControls } from './policies.js'
import { idleControls, PRODUCTS, servingProduct, stockControls, timeoutControls } from './products.js'
import { joined } from './reading.js'
import { backendTlsControls, filterControls, frontendControls, ruleControls } from './standard.js'

/** Whom a Gateway lets through to a rule, and within which limits. */

function placeOf(attachments: readonly Attachment[], { request, gateway, listener }: Arrival): Attachment | undefined {
  return attachments
    .filter(
      found =>
        (gateway ?? found.gateway.key) === found.gateway.key &&
        (listener ? found.listener.name === listener : found.listener.port === request.port) &&
        hostCovers(found.listener.hostname, request.host),
    )
    .sort((a, b) => compareHosts(a.listener.hostname, b.listener.hostname))[0]
}

/** A policy on a whole Gateway may ask for what one of its listeners cannot check. */
function canCheck({ type }: Protection, route: GatewayRoute, place: Attachment | undefined): boolean {
  if (type === 'client-certificate') return place?.listener.tls?.mode === 'Terminate'
  return route.kind !== 'TLSRoute' || type === 'allow-list' || type === 'deny-list'
}

export function controlsOf(
  route: GatewayRoute,
  rule: RouteRule,
  attachments: readonly Attachment[],
  arrival: Arrival,
  cluster: ClusterView,
): Controls {
  const place = placeOf(attachments, arrival)
  const product = place && servingProduct(place.gateway, cluster)
  const kong = kongControls(route, rule, product, arrival.request.scheme, cluster)
  const ofFilters = (filters: readonly Filter[], request?: HttpRequest): Controls =>
    joined([
      middlewareControls(filters, request, cluster),
      ...filters
        .filter(filter => !isMiddleware(filter))
        .map(filter =>
          filter.extension ? extensionControls(filter.extension, cluster) : filterControls(route, filter),
        ),
    ])
  const backends = rule.backends.filter(({ weight }) => weight > 0)
  const asked = joined([
    timeoutControls(rule, product),
    ruleControls(route, rule),
    ofFilters(
      rule.filters.filter(filter => !(kong && isKongPlugin(filter))),
      arrival.request,
    ),
    ...backends.map(({ filters }) => ofFilters(filters)),
    ...backends.map(backend => backendTlsControls(backend, cluster)),
    ...policyControls(route, rule, place, product, cluster),
    kong ?? {},
    product === PRODUCTS.traefik ? entryPointControls(arrival.request, cluster) : {},
    place ? frontendControls(place) : {},
  ])
  const { limits } = joined([asked, idleControls(asked, product), product ? stockControls(product) : {}])
  return {
    protections: asked.protections.filter(found => canCheck(found, route, place)),
    limits: route.kind === 'TLSRoute' ? {} : knownLimits(limits),
    unmodelled: asked.unmodelled,
    singledOut: asked.singledOut,
  }
}
