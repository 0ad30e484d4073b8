import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { respeltWord } from '../../../../toolkit/patches.js'
import { listOf, quote } from '../../../../util/text.js'
import { gatewayOf, kindsOfProtocol } from '../../attachment.js'
import { gateway, HTTP, SPECIFICATION } from '../../examples.js'
import { classOf, implementationOf } from '../../implementations.js'
import { GROUP, type GatewayListener, type ListenerOwner, type NamespaceScope } from '../../records.js'

const PROTOCOLS = ['HTTP', 'HTTPS', 'TLS', 'TCP', 'UDP']
/** The others can get a certificate from outside the listener. */
const NEEDING_TLS = ['envoy-gateway', 'istio', 'cilium', 'traefik', 'nginx-gateway-fabric']
/** The classes that carry only some protocols, by `controllerName`. */
const CARRIED = new Map([
  ['gateway.k8s.aws/alb', { balancer: 'An ALB', protocols: ['HTTP', 'HTTPS'], other: 'gateway.k8s.aws/nlb' }],
  ['gateway.k8s.aws/nlb', { balancer: 'An NLB', protocols: ['TCP', 'UDP', 'TLS'], other: 'gateway.k8s.aws/alb' }],
])

function* ofBalancer({ name, protocol, field }: GatewayListener, controllerName: string): Iterable<Fault> {
  const carried = CARRIED.get(controllerName)
  if (!carried || carried.protocols.includes(protocol) || !PROTOCOLS.includes(protocol)) return
  yield {
    subject: `${name} ${protocol}`,
    field: `${field}.protocol`,
    message: `${carried.balancer} cannot carry ${protocol}, so listener ${quote(name)} is not served (UnsupportedProtocol).`,
    fix: `Use ${listOf(carried.protocols, 'or')}, or move the listener to a Gateway of a class for ${carried.other}.`,
  }
}

function* ofProtocol({ name, protocol, field }: GatewayListener): Iterable<Fault> {
  // An implementation's own protocols have a domain prefix, but for Istio's.
  if (PROTOCOLS.includes(protocol) || protocol.includes('/') || protocol === 'HBONE') return
  const meant = PROTOCOLS.find(known => known === protocol.toUpperCase())
  yield {
    subject: `${name} ${protocol}`,
    field: `${field}.protocol`,
    message: `Protocol ${quote(protocol)} is unknown, so listener ${quote(name)} is not served (UnsupportedProtocol).`,
    fix: meant
      ? `Write ${meant}: case counts.`
      : `Use ${listOf(PROTOCOLS, 'or')}. gRPC and WebSockets go over HTTP or HTTPS.`,
    patch: respeltWord(`${field}.protocol`, protocol, meant),
  }
}

function* ofKinds(listener: GatewayListener): Iterable<Fault> {
  const carried = kindsOfProtocol(listener)
  if (!carried) return
  for (const [index, { group, kind }] of listener.kinds.entries()) {
    if (group !== '' && (group !== GROUP || carried.includes(kind))) continue
    yield {
      subject: `${listener.name} ${group} ${kind}`,
      field: `${listener.field}.allowedRoutes.kinds[${index}]`,
      message: `The ${listener.protocol} listener ${quote(listener.name)} cannot carry kind ${quote(kind)}${group ? '' : ' of the core group'} (InvalidRouteKinds).`,
      fix: `Name ${listOf(carried, 'or')} and no group, or remove the entry.`,
    }
  }
}

function* ofScope({ from, selector }: NamespaceScope, subject: string, field: string): Iterable<Fault> {
  if (from === 'Selector' && !selector)
    yield {
      subject,
      field,
      message: 'from is Selector, but there is no selector, so no namespace is admitted.',
      fix: 'Add a selector, or set from to Same or All.',
    }
  const requirements = Object.keys(selector?.matchLabels ?? {}).length + (selector?.matchExpressions?.length ?? 0)
  if (from !== 'Selector' && requirements > 0)
    yield {
      subject,
      field,
      message: `The selector is ignored, because from is ${quote(from)}.`,
      fix: 'Set from to Selector, or remove the selector.',
    }
}

function* faultsOf(owner: ListenerOwner, cluster: ClusterView): Iterable<Fault> {
  const serving = gatewayOf(owner, cluster)
  const needsTls = serving && NEEDING_TLS.includes(implementationOf(serving, cluster).id)
  const controllerName = (serving && classOf(serving, cluster)?.controllerName) ?? ''
  if (owner.kind === 'Gateway')
    yield* ofScope(owner.spec.allowedListeners, 'allowedListeners', 'spec.allowedListeners.namespaces')
  for (const listener of owner.spec.listeners) {
    const { name, protocol, tls, namespaces, field } = listener
    yield* ofProtocol(listener)
    yield* ofBalancer(listener, controllerName)
    yield* ofKinds(listener)
    yield* ofScope(namespaces, `${name} namespaces`, `${field}.allowedRoutes.namespaces`)
    if (needsTls && protocol === 'HTTPS' && !tls)
      yield {
        subject: `${name} tls`,
        field,
        message: `The HTTPS listener ${quote(name)} has no tls, so it has no certificate and is not served.`,
        fix: 'Name a Secret in tls.certificateRefs.',
      }
  }
}

export const listenerInvalid = defineRule({
  id: 'gateway-listener-invalid',
  severity: 'warn',
  harms: 'self',
  summary:
    'A listener has a protocol that is unknown or that its load balancer lacks, a route kind that it cannot carry, a selector that does not fit from, or HTTPS without tls.',
  why: 'The CRDs admit all of these. The listener is then not served, or does not admit the routes that were meant.',
  source: `${SPECIFICATION}; kubernetes-sigs/aws-load-balancer-controller pkg/gateway/routeutils/listener_utils.go`,
  examples: () => ({
    bad: [gateway('infra/public', { listeners: [{ ...HTTP, protocol: 'http' }] })],
    good: [gateway()],
  }),
  gateway: faultsOf,
  listenerSet: faultsOf,
})
