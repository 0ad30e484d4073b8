import { customKind } from '../../kinds/define.js'
import type { ResourceKind, ReviewedKind } from '../../model/kind.js'
import { backendTlsPolicyKind } from './backend-tls.js'
import { refusalsOf } from './crds/refusals.js'
import { SPEC_SHAPES } from './crds/spec-shapes.js'
import { decodeRoute } from './decode/routes.js'
import { attachedTo, dependentsOf } from './dependents.js'
import { envoyProxyKind } from './envoy-proxy.js'
import { gateway, listenerSet, route } from './examples.js'
import { gatewaysOfClass } from './lookups.js'
import { gatewayClassKind, gatewayNames, listenerSetNames, OPTIONAL, referenceGrantKind } from './names.js'
import { nginxProxyKind } from './nginx-proxy.js'
import { GROUP, type Gateway, type GatewayRoute, type ListenerSet, type PortRoute } from './records.js'
import { routesOf } from './route-set.js'
import { targetGroupConfigurationKind } from './target-groups.js'

// An installation that is upgraded must not make writes of further kinds depend on it.
const REVIEWED = { watch: OPTIONAL.watch, failsClosed: false, refusalsOf } as const
const PROBE_HOST = 'doctor.ingress-guard.invalid'

export const gatewayKind: ReviewedKind<Gateway, 'gateway'> = {
  ...gatewayNames,
  ...REVIEWED,
  shortNames: ['gtw'],
  specShape: SPEC_SHAPES.Gateway,
  dependents: dependentsOf,
  usersOf: attachedTo,
  probe: (key, annotations) => gateway(key, {}, { annotations }),
}

const listenerSetKinds = listenerSetNames.map((names): ReviewedKind<ListenerSet, 'listenerSet'> => ({
  ...names,
  ...REVIEWED,
  shortNames: names.kind === 'ListenerSet' ? ['lset'] : [],
  specShape: SPEC_SHAPES.ListenerSet,
  dependents: dependentsOf,
  usersOf: attachedTo,
  probe: (key, annotations) => ({
    ...listenerSet(
      key,
      { listeners: [{ name: 'http', protocol: 'HTTP', port: 80, hostname: PROBE_HOST }] },
      { annotations },
    ),
    apiVersion: `${names.group}/${names.version}`,
    kind: names.kind,
  }),
}))

function routeKind(kind: GatewayRoute['kind'], ...otherVersions: string[]): ReviewedKind<GatewayRoute, 'gatewayRoute'> {
  return {
    ...customKind(`${GROUP}/v1`, kind, `${kind.toLowerCase()}s`),
    ...OPTIONAL,
    ...REVIEWED,
    otherVersions,
    hook: 'gatewayRoute',
    specShape: SPEC_SHAPES[kind],
    shortNames: [],
    decode: (raw, namespace) => decodeRoute(kind, raw, namespace),
    routesOf,
    probe: (key, annotations) => route(key, { hostnames: [PROBE_HOST], parentRefs: [] }, { kind, annotations }),
  }
}

export const routeKinds = [
  routeKind('HTTPRoute', 'v1beta1'),
  routeKind('GRPCRoute', 'v1alpha2'),
  routeKind('TLSRoute', 'v1alpha3', 'v1alpha2'),
]

const portRouteKinds = (['TCPRoute', 'UDPRoute'] as const).map((kind): ReviewedKind<PortRoute, 'portRoute'> => ({
  ...customKind(`${GROUP}/v1`, kind, `${kind.toLowerCase()}s`),
  ...OPTIONAL,
  ...REVIEWED,
  otherVersions: ['v1alpha2'],
  hook: 'portRoute',
  specShape: SPEC_SHAPES[kind],
  shortNames: [],
  decode: (raw, namespace) => decodeRoute(kind, raw, namespace),
  probe: (key, annotations) => route(key, { hostnames: undefined, parentRefs: [] }, { kind, annotations }),
}))

export const kinds: readonly ResourceKind[] = [
  { ...gatewayClassKind, usersOf: ({ name }, cluster) => gatewaysOfClass(name, cluster) },
  referenceGrantKind,
  backendTlsPolicyKind,
  envoyProxyKind,
  nginxProxyKind,
  targetGroupConfigurationKind,
  gatewayKind,
  ...listenerSetKinds,
  ...routeKinds,
  ...portRouteKinds,
]

/** For `rechecksOn`: the kinds whose edit can change where a route is attached. */
export const LISTENER_OWNERS = [gatewayNames, ...listenerSetNames].map(({ id }) => id)
