import type { Fault } from '../../../../model/finding.js'
import { Index } from '../../../../model/indexes.js'
import type { Installation } from '../../../../model/installation.js'
import { ownRoutingOf } from '../../../../model/own-routing.js'
import type { Reviewed } from '../../../../model/resource.js'
import type { Route, RouteSet } from '../../../../model/route.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { deployment, manifest } from '../../../../toolkit/examples.js'
import { describeInstallation, installationsOf } from '../../../../toolkit/installation/installations.js'
import { isChallengePath } from '../../../../toolkit/routing/bound.js'
import { usualPort } from '../../../../toolkit/routing/outcomes.js'
import { withoutFinalSlash } from '../../../../toolkit/routing/requests.js'
import { NONE } from '../../../../util/collections.js'
import { printable } from '../../../../util/text.js'
import { gateway, gatewayClass, HTTP, route as example } from '../../examples.js'
import type { GatewayRoute } from '../../records.js'
import { traefikServes } from './ingress-overlap.js'
import { liveMatchesOf, type KeyedMatch } from './matches.js'
import { filedOnPath } from './rivals.js'
import { seatsOf, type Seat } from './seats.js'

// A proxy that is made for a Gateway has one of these on its pods.
const GATEWAY_LABELS = ['gateway.networking.k8s.io/gateway-name', 'projectcontour.io/owning-gateway-name']

/** A route of a controller's own kind that takes all requests for a host and a plain path. */
interface Plain {
  readonly object: Reviewed
  readonly host: string
  readonly pathKey: string
  readonly field: string
}

function isPlain({ host, path, condition }: Route): boolean {
  return host !== '' && condition === undefined && path?.type !== 'regex' && !isChallengePath(path?.value ?? '')
}

function plainRoutesOf({ object, routes }: RouteSet): Plain[] {
  return routes
    .filter(isPlain)
    .map(({ host, path, field }) => ({ object, host, field, pathKey: withoutFinalSlash(path?.value ?? '') }))
}

const plainRoutes = new Index<Plain>("plain routes of controllers' own kinds", {
  ingress: () => NONE,
  gatewayRoute: () => NONE,
  routes: set => plainRoutesOf(set).map(plain => [`${plain.host} ${plain.pathKey}`, plain]),
})

function serves(found: Installation, controllerId: string, route: GatewayRoute, seat: Seat): boolean {
  const { podLabels, namespace } = found.workload
  const parent = seat.attachment?.gateway
  if (seat.implementation.id === 'traefik') return controllerId === 'traefik' && traefikServes(found, route)
  return parent?.namespace === namespace && GATEWAY_LABELS.some(label => podLabels.get(label) === parent.name)
}

/** The visible proxy in which both take one request. Within a namespace, the pair is a migration. */
function proxyOfBoth({ object, host, pathKey }: Plain, route: GatewayRoute, cluster: ClusterView): string | undefined {
  const own = object.namespace === route.namespace ? undefined : ownRoutingOf(object, cluster.catalogue)
  if (!own) return undefined
  const seats = seatsOf(route, cluster).filter(({ hosts }) => hosts.includes(host))
  const takesRequestOn = (label: string, { attachment }: Seat): boolean => {
    const scheme = attachment?.listener.protocol === 'HTTPS' ? 'https' : 'http'
    const request = { scheme, host, port: usualPort(scheme), path: pathKey || '/' } as const
    const { matches } = own.routing.matchRequest(request, { label, ingresses: NONE, objects: [object] }, cluster)
    return matches.some(({ condition }) => !condition)
  }
  return own.routing.tablesOf(object, cluster).find(label => {
    const found = installationsOf(own.controller, cluster).find(one => describeInstallation(one) === label)
    return found && seats.some(seat => serves(found, own.controller.id, route, seat) && takesRequestOn(label, seat))
  })
}

function* faultsOf(
  side: 'own' | 'route',
  plain: Plain,
  route: GatewayRoute,
  keyed: KeyedMatch,
  cluster: ClusterView,
): Iterable<Fault> {
  const proxy = keyed.conditions === '' ? proxyOfBoth(plain, route, cluster) : undefined
  if (proxy === undefined) return
  const [other, field, otherField] =
    side === 'route' ? [plain.object, keyed.match.field, plain.field] : [route, plain.field, keyed.match.field]
  yield {
    subject: `${plain.host} ${plain.pathKey}`,
    field,
    other,
    otherField,
    message: `${printable(plain.host + (plain.pathKey || '/'))} is also claimed by ${other.kind} ${other.key}. ${proxy} serves both, and only one gets the requests.`,
    fix: `Use another host or path, or agree on it with the owners of ${other.key}.`,
  }
}

function ingressRoute(key: string): ReturnType<typeof manifest> {
  const routes = [{ match: 'Host(`shop.example.com`)', services: [{ name: 'web', port: 80 }] }]
  return manifest('traefik.io/v1alpha1', 'IngressRoute', key, {}, { spec: { routes } })
}

export const ownKindOverlap = defineRule({
  id: 'gateway-route-overlap',
  severity: 'warn',
  harms: 'others',
  isConflict: true,
  summary: "One proxy serves a route of its own kind and another namespace's HTTPRoute for the same host and path.",
  why:
    'Elsewhere the two have different addresses, as in a migration. Traefik, and a Contour or Istio proxy that was made ' +
    'for a Gateway, put both into one routing table.',
  source: 'traefik/traefik pkg/provider/kubernetes; projectcontour/contour internal/dag; istio/istio pilot/pkg/model',
  examples: () => ({
    given: [
      deployment('edge/traefik', {
        image: 'traefik:v3.7.1',
        args: ['--entrypoints.web.address=:8000', '--providers.kubernetesgateway', '--providers.kubernetescrd'],
      }),
      gatewayClass('traefik.io/gateway-controller'),
      gateway('infra/public', { listeners: [{ ...HTTP, port: 8000 }] }),
      example('team-a/shop'),
    ],
    bad: [ingressRoute('team-b/shop')],
    good: [ingressRoute('team-a/shop')],
  }),
  indexes: [plainRoutes],
  wakesOn: {
    routes: [({ object }) => object.kind !== 'Ingress'],
    gatewayRoute: [(_, cluster) => cluster.hasRows(plainRoutes)],
  },
  *routes(set, cluster) {
    if (set.object.kind === 'Ingress' || !ownRoutingOf(set.object, cluster.catalogue)) return
    for (const plain of plainRoutesOf(set))
      for (const route of filedOnPath('HTTPRoute', [plain.host], plain.pathKey, () => true, cluster))
        for (const keyed of liveMatchesOf(route))
          if (keyed.pathKey === plain.pathKey) yield* faultsOf('own', plain, route, keyed, cluster)
  },
  *gatewayRoute(route, cluster) {
    if (route.kind !== 'HTTPRoute') return
    for (const host of route.spec.hostnames)
      for (const keyed of liveMatchesOf(route))
        for (const plain of cluster.lookup(plainRoutes, `${host} ${keyed.pathKey}`))
          yield* faultsOf('route', plain, route, keyed, cluster)
  },
})
