import type { BoundIngress } from '../../../../model/controller.js'
import type { Fault } from '../../../../model/finding.js'
import type { Service } from '../../../../model/records.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { ingress, ingressClass } from '../../../../toolkit/examples.js'
import { ingressesUsing } from '../../../../toolkit/neighbours.js'
import { isChallengePath } from '../../../../toolkit/routing/bound.js'
import { underPrefix } from '../../../../toolkit/routing/requests.js'
import { concat, distinctBy, mapDefined } from '../../../../util/collections.js'
import { quote } from '../../../../util/text.js'
import { attachmentsOf, type Attachment } from '../../attachment.js'
import { route } from '../../examples.js'
import { filtersOf } from '../../filters.js'
import { hostCovers } from '../../hostnames.js'
import { implementationOf } from '../../implementations.js'
import { routesCovering } from '../../lookups.js'
import { isService, type GatewayRoute, type RouteRule, type TextMatch } from '../../records.js'
import { servedBy, TRAEFIK, withRule } from './examples.js'
import { protectionAskedBy } from './protections.js'

const KONG_PLUGINS = 'konghq.com/plugins'

/** One path of an Ingress to the same Service. */
interface Twin {
  readonly bound: BoundIngress
  readonly host: string
  readonly path: string
}

/** The plain start of a path, which may be a pattern. */
function headOf(path: string): string {
  return /^(?:\(\?i\))?\^?(\/(?:[\w/~%-]|\.(?![*+]))*)/.exec(path)?.[1] ?? '/'
}

function mayProtect(rule: RouteRule): boolean {
  return filtersOf(rule).some(({ type }) => type === 'ExtensionRef' || type === 'ExternalAuth')
}

function twinsAt(service: Service, { hosts }: Attachment, cluster: ClusterView): Twin[] {
  return concat(ingressesUsing(service, cluster), bound =>
    mapDefined(bound.ingress.paths, ({ host, path, backend }) =>
      backend.type === 'service' && backend.name === service.name && host && hosts.some(own => hostCovers(own, host))
        ? { bound, host, path: headOf(path) }
        : undefined,
    ),
  ).sort((a, b) => b.path.length - a.path.length)
}

/** For each host, the twin that serves this path today, and those beneath it. */
function replacedBy({ type, value }: TextMatch, twins: readonly Twin[]): Twin[] {
  const head = headOf(value)
  if (isChallengePath(value)) return []
  const above = distinctBy(
    twins.filter(({ path }) => underPrefix(head, path)),
    ({ host }) => host,
  )
  return type === 'PathPrefix' ? [...above, ...twins.filter(({ path }) => underPrefix(path, head))] : above
}

/** A rule with a longer path keeps the twin's requests from this match. */
function isOutranked({ value }: TextMatch, twin: Twin, routes: readonly GatewayRoute[]): boolean {
  const takesTwin = (other: string): boolean => other.length > headOf(value).length && underPrefix(twin.path, other)
  return routes.some(({ spec }) =>
    spec.rules.some(rule => rule.matches.some(({ path }) => takesTwin(headOf(path.value)))),
  )
}

function* faultsAt(own: GatewayRoute, attachment: Attachment, cluster: ClusterView): Iterable<Fault> {
  const { visibleProtections, title } = implementationOf(attachment.gateway, cluster)
  if (!visibleProtections || own.annotations.has(KONG_PLUGINS)) return
  for (const rule of own.spec.rules.filter(found => !mayProtect(found))) {
    for (const backend of rule.backends.filter(found => isService(found) && found.weight > 0)) {
      const service = backend.namespace === own.namespace ? cluster.service(own.namespace, backend.name) : undefined
      if (!service || service.annotations.has(KONG_PLUGINS)) continue
      const twins = twinsAt(service, attachment, cluster)
      for (const { path } of rule.matches) {
        for (const twin of replacedBy(path, twins)) {
          const { ingress: other, controller } = twin.bound
          const key = [...other.annotations.keys()].find(name =>
            visibleProtections.some(feature => feature === protectionAskedBy(name, other, controller)),
          )
          if (!key || isOutranked(path, twin, [own, ...routesCovering(attachment.owner, twin.host, cluster)])) continue
          yield {
            subject: other.key,
            field: rule.field,
            message: `Ingress ${other.key} protects ${quote(twin.host + twin.path)} with ${key}. This rule reaches the same Service WITHOUT that protection.`,
            fix: `Add an ExtensionRef filter that does the same on ${title}, before DNS moves to the Gateway.`,
          }
        }
      }
    }
  }
}

function sharesBackend({ namespace, spec }: GatewayRoute, cluster: ClusterView): boolean {
  return spec.rules.some(({ backends }) =>
    backends.some(({ name }) => {
      const service = cluster.service(namespace, name)
      return service && ingressesUsing(service, cluster).length > 0
    }),
  )
}

const LOGIN = { type: 'ExtensionRef', extensionRef: { group: 'traefik.io', kind: 'Middleware', name: 'login' } }

export const twinUnprotected = defineRule({
  id: 'gateway-route-drops-protection',
  severity: 'warn',
  harms: 'self',
  impact: 'unprotected',
  summary: 'A route repeats an Ingress that has a login or an address list, and has no filter that could do the same.',
  why:
    "Converters drop those annotations, so the Service is open at the Gateway's address. Nothing is said where the " +
    'controller does it by a policy that cannot be seen, as Envoy Gateway, Istio and GKE do, or is not known.',
  source: 'kubernetes-sigs/ingress2gateway pkg/i2gw/providers/ingressnginx',
  examples: () => ({
    given: [
      ...servedBy(TRAEFIK),
      ingressClass('nginx', 'k8s.io/ingress-nginx'),
      ingress('shop/site', {
        className: 'nginx',
        annotations: { 'nginx.ingress.kubernetes.io/auth-url': 'https://login.example.com/auth' },
      }),
    ],
    bad: [route('shop/site')],
    good: [withRule({ filters: [LOGIN] })],
  }),
  wakesOn: { gatewayRoute: [sharesBackend] },
  gatewayRoute: (own, cluster) =>
    own.kind === 'TLSRoute' ? [] : concat(attachmentsOf(own, cluster), found => faultsAt(own, found, cluster)),
})
