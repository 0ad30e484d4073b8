import { settingsKind } from '../../kinds/settings.js'
import type { BoundIngress } from '../../model/controller.js'
import type { Arrival, Controls, Protection, Unmodelled } from '../../model/controls.js'
import { Index } from '../../model/indexes.js'
import type { Settings, Workload } from '../../model/records.js'
import type { Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { contentOf, otherFields, wholeSpecOf } from '../../toolkit/hops/controls.js'
import { given, knownLimits, limitOf, NO_LIMIT, secondsOrDuration } from '../../toolkit/hops/limits.js'
import { itemsAt, partAt, textAt, valueAt, without } from '../../toolkit/hops/spec-values.js'
import { concat, distinct } from '../../util/collections.js'
import { gateways, STOCK_GATEWAY } from './proxy.js'
import { destinationRulesFor, servicesByHost, withPatterns } from './virtual-service/lookups.js'
import { proxiesOf } from './virtual-service/proxies.js'
import type { Match, VirtualService } from './virtual-service/records.js'
import { seatsOf } from './virtual-service/seats.js'

// Its policies hold in the whole mesh.
const ROOT_NAMESPACE = 'istio-system'

export const policyKinds = [
  settingsKind('security.istio.io/v1', 'AuthorizationPolicy', 'authorizationpolicies', { otherVersions: ['v1beta1'] }),
  settingsKind('security.istio.io/v1', 'RequestAuthentication', 'requestauthentications', {
    otherVersions: ['v1beta1'],
  }),
  settingsKind('networking.istio.io/v1alpha3', 'EnvoyFilter', 'envoyfilters'),
  settingsKind('extensions.istio.io/v1alpha1', 'WasmPlugin', 'wasmplugins'),
]

export const policiesByNamespace = new Index<Settings>('Istio policies by namespace', {
  settings: object => (object.apiGroup?.endsWith('.istio.io') ? [[object.namespace, object]] : []),
})

/** Where the gateway's pods are not visible, any selector may pick them. */
function policiesOn(pods: readonly Workload[], namespace: string, cluster: ClusterView): Unmodelled[] {
  const namespaces = distinct([ROOT_NAMESPACE, ...(pods.length > 0 ? pods.map(pod => pod.namespace) : [namespace])])
  return concat(
    concat(namespaces, key => cluster.lookup(policiesByNamespace, key)),
    ({ kind, content: { spec } }) => {
      const wanted = Object.entries(
        without(valueAt(spec, 'selector.matchLabels') ?? valueAt(spec, 'workloadSelector.labels')),
      )
      const picks =
        pods.length === 0 || pods.some(({ podLabels }) => wanted.every(([key, value]) => podLabels.get(key) === value))
      if (!picks || (valueAt(spec, 'targetRef') ?? valueAt(spec, 'targetRefs'))) return []
      return [
        {
          what: `an Istio ${kind}`,
          content: contentOf([kind, without(spec, 'selector', 'workloadSelector')]),
          mayDecide: true,
        },
      ]
    },
  )
}

/** A DestinationRule may set any timeout of a connection. */
function towards(
  hosts: readonly string[],
  timeout: string,
  field: string,
  cluster: ClusterView,
): Omit<Controls, 'protections'> {
  const specs = distinct(concat(hosts, host => destinationRulesFor(host, cluster))).map(wholeSpecOf)
  const connect = textAt(specs[0], 'trafficPolicy.connectionPool.tcp.connectTimeout')
  return {
    limits: knownLimits({
      'body-size': NO_LIMIT,
      'connect-timeout': limitOf(given('connectTimeout', connect, field), secondsOrDuration, 10),
      'read-timeout': NO_LIMIT,
      'send-timeout': NO_LIMIT,
      'request-timeout': limitOf(given('timeout', timeout, field), secondsOrDuration, Infinity),
    }),
    unmodelled: concat(specs, spec => otherFields(spec, 'a DestinationRule', { modelled: /^host$/, tuning: /^/ })),
  }
}

export function controls(
  { ingress }: BoundIngress,
  { backends, field }: Route,
  _arrival: Arrival,
  cluster: ClusterView,
): Controls {
  const hosts = backends.map(({ name }) => `${name}.${ingress.namespace}.svc.cluster.local`)
  const { limits, unmodelled } = towards(hosts, '', field, cluster)
  const policies = policiesOn(cluster.lookup(gateways, STOCK_GATEWAY), ROOT_NAMESPACE, cluster)
  return { protections: [], limits, unmodelled: [...unmodelled, ...policies] }
}

export function controlsOfMatch(
  object: VirtualService,
  { entry }: Match,
  isRewritten: boolean,
  { request }: Arrival,
  cluster: ClusterView,
): Controls {
  const names = withPatterns(request.host)
  // A delegate gets its Gateway, and what it does not set itself, from its root.
  const delegating = concat(
    object.spec.hosts.length > 0 ? [] : concat(names, name => cluster.lookup(servicesByHost, name)),
    root =>
      root.spec.matches
        .filter(({ entry: { delegate } }) => delegate?.name === object.name && delegate.namespace === object.namespace)
        .map(match => ({ root, match })),
  )
  const [{ root, match } = { root: object, match: undefined }] = delegating
  const written = { ...without(match && partAt(root, match.entry.field)), ...without(partAt(object, entry.field)) }
  const seats = seatsOf(root, cluster).filter(
    ({ server }) => (server.protocol === 'http') === (request.scheme === 'http'),
  )
  const [seat] = concat(names, name => seats.filter(({ host }) => host === name))
  const tls = request.scheme === 'https' && seat ? valueAt(partAt(seat.gateway, seat.server.field), 'tls') : undefined
  const because = `Istio Gateway ${seat?.gateway.key ?? ''} has the mode ${textAt(tls, 'mode')}`
  const mutual: Protection[] = /^(ISTIO_)?MUTUAL$/.test(textAt(tls, 'mode'))
    ? [{ type: 'client-certificate', because, field: 'spec.gateways' }]
    : []
  const { limits, unmodelled } = towards(
    entry.destinations.map(({ host }) => host),
    textAt(written, 'timeout'),
    entry.field,
    cluster,
  )
  const further = {
    ...without(written, 'name', 'match', 'route', 'redirect', 'timeout', 'rewrite', ...(match ? ['delegate'] : [])),
    ...without(written.rewrite, ...(isRewritten ? ['uri', 'uriRegexRewrite'] : [])),
  }
  // Subsets, and hosts that are no Services, are not among a route's backends.
  const isBeyondServices =
    itemsAt(written, 'route').some(one => valueAt(one, 'headers')) ||
    entry.destinations.some(({ host, subset }) => subset !== undefined || !host.endsWith('.svc.cluster.local'))
  return {
    protections: mutual,
    limits,
    unmodelled: [
      ...otherFields({ ...further, ...(isBeyondServices && { route: written.route }) }, 'the entry', {
        modelled: /^$/,
        tuning: /^(?!fault|delegate|uri)/,
      }),
      ...otherFields(tls, "the server's tls", { modelled: /^(mode|httpsRedirect)$/, tuning: /^/ }),
      ...unmodelled,
      ...(seat ? policiesOn(proxiesOf(seat.gateway, cluster), seat.gateway.namespace, cluster) : []),
    ],
  }
}
