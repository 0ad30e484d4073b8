import { admitsNamespace, attachmentsOf, placesOf, type Place } from '../../addons/gateway-api/attachment.js'
import { hostCovers } from '../../addons/gateway-api/hostnames.js'
import { routesCovering } from '../../addons/gateway-api/lookups.js'
import { getsInstanceTargets } from '../../addons/gateway-api/target-groups.js'
import type { ClusterView } from '../../model/view.js'
import { describeBackend, specBackends } from '../../toolkit/routing/bound.js'
import { concat } from '../../util/collections.js'
import { capitalised } from '../../util/text.js'
import { exposureOfGateway } from '../exposure.js'
import type { Behaviour, RouteBehaviour } from './behaviour.js'
import { change, type Reason } from './reason.js'
import { exposureReasons, hostOf, routeReasons, type Expected } from './routes.js'
import type { GatewayTarget } from './target.js'

/** What an Ingress needs beyond an HTTPRoute with the same hosts, paths and backends. */

function placesFor(host: string, protocol: string, { gateways }: GatewayTarget, cluster: ClusterView): Place[] {
  return concat(gateways, gateway => placesOf(gateway, cluster)).filter(
    ({ listener }) => listener.protocol === protocol && hostCovers(listener.hostname, host),
  )
}

function hasRedirectRoute(host: string, target: GatewayTarget, cluster: ClusterView): boolean {
  return placesFor(host, 'HTTP', target, cluster).some(({ owner, listener }) =>
    routesCovering(owner, host, cluster).some(
      route =>
        attachmentsOf(route, cluster).some(found => found.listener === listener) &&
        route.spec.rules.some(
          ({ filters, matches }) =>
            matches.some(({ path }) => path.value === '/') &&
            filters.some(({ redirect }) => redirect?.scheme === 'https'),
        ),
    ),
  )
}

function expectedOf({ route, matcher }: RouteBehaviour, target: GatewayTarget, cluster: ClusterView): Expected {
  const type = route.path?.type === 'exact' ? 'exact' : 'segments'
  return {
    matcher: matcher && { ...matcher, type, value: matcher.text, ignoresCase: false },
    reach: type,
    redirectsToHttps: hasRedirectRoute(route.host, target, cluster) || undefined,
    certificate: undefined,
    controls: undefined,
  }
}

function* listenerReasons({ bound, routes }: Behaviour, target: GatewayTarget, cluster: ClusterView): Iterable<Reason> {
  const { namespace, annotations, spec } = bound.ingress
  for (const { route, certificate } of routes.filter(({ route }) => route.path)) {
    const hasTls = certificate?.type === 'secret' || certificate?.type === 'elsewhere' || spec.tls.length > 0
    const places = placesFor(route.host, 'HTTPS', target, cluster)
    if (!hasTls) places.push(...placesFor(route.host, 'HTTP', target, cluster))
    const host = [hostOf(route)]
    if (
      places.some(
        ({ owner, listener }) => admitsNamespace(listener.namespaces, owner.namespace, namespace, cluster) !== false,
      )
    )
      continue
    if (places.length > 0)
      yield change(
        'listener',
        'No listener for its host takes routes from its namespace.',
        host,
        "Widen the listener's allowedRoutes.",
      )
    else if (hasTls) {
      const fix =
        target.implementation.id === 'aws'
          ? 'Add an HTTPS listener, with a certificate from ACM: it reads no TLS Secret.'
          : "Add an HTTPS listener that names the TLS Secret. A Secret outside the Gateway's namespace needs a ReferenceGrant."
      yield change('listener', 'No Gateway of the class has an HTTPS listener for its host.', host, fix)
    } else if (target.gateways.length > 0)
      yield change('listener', 'No Gateway of the class has a listener for its host.', host, 'Add one.')
  }
  const orders = [...annotations.keys()].filter(key =>
    /^cert-manager\.io\/(?:cluster-)?issuer$|^kubernetes\.io\/tls-acme$/.test(key),
  )
  if (orders.length > 0 && spec.tls.length > 0)
    yield change(
      'cert-manager',
      'Its certificate is no longer renewed once the Ingress is deleted.',
      orders,
      'Write a Certificate, or put the annotation on the Gateway. An HTTP-01 issuer needs a gatewayHTTPRoute solver.',
    )
}

function* backendReasons(
  { bound, services }: Behaviour,
  { implementation, title, isInstalled }: GatewayTarget,
  cluster: ClusterView,
): Iterable<Reason> {
  const { ingress } = bound
  for (const backend of specBackends(ingress)) {
    const name = [describeBackend(backend)]
    if (backend.type === 'resource')
      yield change(
        'resource-backend',
        'A backend is no Service.',
        name,
        'Name a Service, or a kind that the new controller takes.',
      )
    else if (typeof backend.port === 'string' && backend.port !== 'use-annotation')
      yield change(
        'named-port',
        'A backend names its port, and a route takes only a number.',
        name,
        "Write the number of the Service's port.",
      )
  }
  if (ingress.spec.defaultBackend)
    yield change(
      'default-backend',
      'Gateway API has no default backend.',
      ['spec.defaultBackend'],
      'Add a rule for the PathPrefix "/" to the route of each host.',
    )
  for (const service of services) {
    const { externalName, hasInstanceTargets } = implementation
    if (service.spec.type === 'ExternalName' && externalName)
      yield change(
        'service-type',
        `${capitalised(title)} refuses an ExternalName Service.`,
        [service.key],
        externalName.fix,
      )
    if (
      service.spec.type === 'ClusterIP' &&
      hasInstanceTargets &&
      (!isInstalled || getsInstanceTargets(service, cluster))
    )
      yield change(
        'service-type',
        `${capitalised(title)} sends to node ports, and a Service has none.`,
        [service.key],
        'Set targetType: ip in a TargetGroupConfiguration, or make the Service a NodePort.',
      )
  }
}

export function gatewayReasons(before: Behaviour, target: GatewayTarget, cluster: ClusterView): Reason[] {
  const exposures = target.gateways.map(gateway => exposureOfGateway(gateway, cluster))
  const declared = cluster.policy.gatewayClasses.get(target.name)?.internetFacing
  // Of several Gateways, the one that fits can be chosen.
  const exposure =
    exposures.find(found => found?.value === before.exposure?.value) ??
    exposures[0] ??
    (declared === undefined ? undefined : { value: declared, certain: true })
  return [
    ...exposureReasons(before.exposure, exposure),
    ...routeReasons(before, old => expectedOf(old, target, cluster), target),
    ...listenerReasons(before, target, cluster),
    ...backendReasons(before, target, cluster),
  ]
}
