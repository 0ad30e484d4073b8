import type { Certificate, Link, Redirect, Rewrite, RouteHops, Upstream } from '../../model/hops.js'
import type { ServicePort } from '../../model/records.js'
import { keyOf } from '../../model/resource.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { keepsPath } from '../../toolkit/hops/rewrites.js'
import { distinct, mapDefined, NONE } from '../../util/collections.js'
import { isWithin } from '../../util/field.js'
import { quote } from '../../util/text.js'
import { attachmentsOf, describePlace, parentsOf, type Attachment } from './attachment.js'
import { backendTlsPolicyKind, tlsPolicyOf } from './backend-tls.js'
import { controlsOf } from './controls/index.js'
import { throughMiddlewares } from './controls/middlewares.js'
import { filtersOf } from './filters.js'
import { compareHosts, hostCovers } from './hostnames.js'
import { implementationOf, type Implementation } from './implementations.js'
import { nameOf } from './lookups.js'
import { changedPath } from './matching.js'
import type { GatewayRoute, RouteRule } from './records.js'

/** What happens to a route's requests on their way. Whatever an implementation's own resources may decide is unknown. */

interface Dialling {
  /** Whether it speaks plain text to this port unless a BackendTLSPolicy says otherwise. */
  readonly isPlain: (port: ServicePort) => boolean
  /** No resource of its own can switch HTTP/2 on. */
  readonly needsAppProtocolForHttp2?: true
}

function isPlainByName({ port, name }: ServicePort): boolean {
  return port !== 443 && !name?.startsWith('https')
}

// Istio, Kong, GKE and AWS have resources or annotations of their own for this.
const DIALLING = new Map<string, Dialling>([
  ['envoy-gateway', { isPlain: () => true }],
  ['nginx-gateway-fabric', { isPlain: () => true, needsAppProtocolForHttp2: true }],
  ['traefik', { isPlain: isPlainByName, needsAppProtocolForHttp2: true }],
])
const CLOUDS = ['gke', 'aws']
const H2C = 'kubernetes.io/h2c'
const PLAIN_PROTOCOLS = [undefined, 'http', H2C, 'kubernetes.io/ws']

const HOW_TO_STRIP = 'Use a URLRewrite filter with the path {type: ReplacePrefixMatch, replacePrefixMatch: /}'

function isExtended(rule: RouteRule): boolean {
  return filtersOf(rule).some(({ type }) => type === 'ExtensionRef')
}

function certificateOf(attachments: readonly Attachment[], host: string): Certificate | undefined {
  const [found] = attachments
    .filter(({ listener, hosts }) => listener.protocol !== 'HTTP' && hosts.some(served => hostCovers(served, host)))
    .sort((a, b) => compareHosts(a.listener.hostname, b.listener.hostname))
  if (!found?.listener.tls) return undefined
  const { mode, certificates } = found.listener.tls
  const [only] = certificates
  const reason = { because: `it is attached to ${describePlace(found)}`, field: found.parent.field }
  return mode !== 'Passthrough' && certificates.length === 1 && only?.group === '' && only.kind === 'Secret'
    ? { ...reason, type: 'secret', namespace: only.namespace, name: only.name, isBorrowed: true }
    : { ...reason, type: 'elsewhere' }
}

/** Where other redirects lead depends on the listener and on the other routes, which a rule of this plugin follows. */
function redirectsOf(rule: RouteRule): Redirect[] | undefined {
  const upgrades = rule.filters.filter(({ redirect }) => redirect?.scheme === 'https' && !redirect.hostname)
  if (upgrades.length === 0 && isExtended(rule)) return undefined
  return upgrades.map(({ field }) => ({
    type: 'to-https',
    because: 'a RequestRedirect filter has the scheme https',
    field,
    howToStop: 'Remove the filter',
  }))
}

function rewriteOf(
  rule: RouteRule,
  { path, field }: Route,
  implementation: Implementation | undefined,
  cluster: ClusterView,
): Rewrite | undefined {
  const match = rule.matches.find(found => found.field === field)
  if (!path || !match) return undefined
  const isOpen = isExtended(rule) || rule.backends.some(({ filters }) => filters.length > 0)
  const filter = rule.filters.find(({ rewrite }) => rewrite?.path)
  const change = filter?.rewrite?.path
  if (!filter || !change) {
    const kept = keepsPath({ because: 'no filter rewrites the path', field }, HOW_TO_STRIP)
    const apply: Rewrite['apply'] = (sent, request) => {
      const result = throughMiddlewares(rule.filters, sent, request, cluster)
      return typeof result === 'string' ? result : sent
    }
    return isOpen ? { because: 'its filters leave it so', field, apply, isUnjudged: true } : kept
  }
  const { type, value } = change
  return {
    because: `a URLRewrite filter has ${type} ${quote(value)}`,
    field: filter.field,
    apply: sent => changedPath(sent, match, change, implementation),
    // A `$1` has a rule of its own, and a full path that names one endpoint says plainly that it is meant.
    isUnjudged: isOpen || value.includes('$') || (type === 'ReplaceFullPath' && !value.endsWith('/')),
    howToStrip: HOW_TO_STRIP,
    howToKeep: 'Remove the path from the URLRewrite filter',
  }
}

/** A backend's own filter comes after the rule's. */
function hostFor({ spec }: GatewayRoute, { backend: { field } }: Link): string | undefined {
  const rule = spec.rules.find(found => isWithin(field, found.field))
  const own = rule?.backends.find(found => found.field === field)
  return mapDefined([...(own?.filters ?? NONE), ...(rule?.filters ?? NONE)], ({ rewrite }) => rewrite?.hostname)[0]
}

function upstreamOf(
  route: GatewayRoute,
  dialling: Dialling | undefined,
  link: Link,
  cluster: ClusterView,
): Upstream | undefined {
  const { backend, service, port } = link
  const { field } = backend
  const host = hostFor(route, link)
  const isGrpc = route.kind === 'GRPCRoute'
  const isUnjudged = !port || !dialling || route.spec.rules.some(isExtended)
  const policy = tlsPolicyOf({ key: keyOf(backend.namespace ?? route.namespace, backend.name) }, port, cluster)
  if (policy) {
    const howToSpeak: Upstream['howToSpeak'] = ({ tls }) =>
      tls ? undefined : `Take that port out of ${nameOf(policy)}`
    return {
      because: `${nameOf(policy)} targets it`,
      field,
      tls: true,
      http2: undefined,
      isGrpc,
      host,
      isUnjudged,
      howToSpeak,
    }
  }
  const isPlain = !port || (PLAIN_PROTOCOLS.includes(port.appProtocol) && (dialling?.isPlain ?? isPlainByName)(port))
  if (!isPlain || (!dialling && service?.annotations.has('konghq.com/protocol'))) return undefined
  const unasked = port && dialling?.needsAppProtocolForHttp2 ? false : undefined
  return {
    because: isGrpc ? 'this is a GRPCRoute, and no BackendTLSPolicy targets it' : 'no BackendTLSPolicy targets it',
    field,
    tls: false,
    http2: isGrpc || port?.appProtocol === H2C || unasked,
    isGrpc,
    host,
    isUnjudged: isUnjudged || !cluster.knows(backendTlsPolicyKind.id),
    howToSpeak: ({ tls, http2 }) =>
      tls
        ? `Add a BackendTLSPolicy for Service ${service?.key ?? backend.name}`
        : `Use ${http2 ? 'a GRPCRoute' : 'an HTTPRoute'}`,
  }
}

function passedThrough({ backend }: Link, [first, ...others]: readonly Attachment[]): Upstream | undefined {
  if (!first || [first, ...others].some(({ listener }) => listener.tls?.mode !== 'Passthrough')) return undefined
  return {
    because: `${describePlace(first)} has the mode Passthrough`,
    field: backend.field,
    tls: true,
    http2: undefined,
    passthrough: true,
    howToSpeak: ({ tls }) => (tls ? undefined : 'Use an HTTPRoute on an HTTPS listener'),
  }
}

export function hopsOfRoute(
  route: GatewayRoute,
  ruleOf: (route: Route) => RouteRule | undefined,
  cluster: ClusterView,
): RouteHops {
  const attachments = attachmentsOf(route, cluster)
  const gateways = distinct(attachments.map(({ gateway }) => gateway))
  const ids = distinct(gateways.map(gateway => implementationOf(gateway, cluster).id))
  const isAllSeen = parentsOf(route, cluster).every(({ state }) => !['unseen', 'foreign', 'mesh'].includes(state))
  const dialling = isAllSeen && ids.length === 1 ? DIALLING.get(ids[0] ?? '') : undefined
  // Kong takes `strip-path` and its plugins from annotations.
  const isAnnotated = [...route.annotations.keys()].some(key => key.startsWith('konghq.com/'))
  const onRule =
    <Answer>(answer: (rule: RouteRule, found: Route) => Answer | undefined) =>
    (found: Route): Answer | undefined => {
      const rule = ruleOf(found)
      return rule && !isAnnotated ? answer(rule, found) : undefined
    }
  return {
    proxyTitle: gateways[0] ? nameOf(gateways[0]) : 'the Gateway',
    installations: NONE,
    isOutsideCluster: ids.length > 0 && ids.every(id => CLOUDS.includes(id)),
    entrances: NONE,
    listeners: () => NONE,
    certificate: host => certificateOf(attachments, host),
    redirects: onRule(redirectsOf),
    rewrite: onRule((rule, found) =>
      rewriteOf(rule, found, gateways[0] && implementationOf(gateways[0], cluster), cluster),
    ),
    upstream: link =>
      route.kind === 'TLSRoute' ? passedThrough(link, attachments) : upstreamOf(route, dialling, link, cluster),
    healthCheck: () => undefined,
    controls(found, arrival) {
      const rule = ruleOf(found)
      return rule && controlsOf(route, rule, attachments, arrival, cluster)
    },
  }
}
