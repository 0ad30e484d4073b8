import type { Reviewed } from '../../model/resource.js'
import type { Exposed, Front, ListenedHost, Route, TlsGap } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { isChallengePath } from '../../toolkit/routing/bound.js'
import { hostPattern } from '../../toolkit/routing/host-patterns.js'
import { concat, mapDefined, NONE } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import { attachmentsOf, describePlace, findOwner, gatewayOf, parentsOf } from './attachment.js'
import { mergerOf } from './envoy-proxy.js'
import { redirectsToHttps } from './filters.js'
import { hostCovers } from './hostnames.js'
import { implementationOf } from './implementations.js'
import { gatewaysOfClass, nameOf } from './lookups.js'
import { isListenerOwner } from './names.js'
import type { Gateway, GatewayListener, GatewayRoute, ListenerOwner, RouteRule } from './records.js'

/** What the guardrails ask about routes, Gateways and ListenerSets. */

const PUBLIC_GKE_CLASS = /^gke-l7-(gxlb|(global|regional)-external-managed)(-mc)?$/
const AWS_SCHEME = 'service.beta.kubernetes.io/aws-load-balancer-scheme'
const PROTOCOLS_WITH_HOSTS = ['HTTP', 'HTTPS', 'TLS']

/** It sends each request to its own URL under HTTPS, so it serves nothing. */
export function onlyUpgrades({ spec }: GatewayRoute): boolean {
  return spec.rules.every(
    rule =>
      redirectsToHttps(rule) && rule.filters.every(({ redirect }) => redirect && !redirect.hostname && !redirect.path),
  )
}

/** A cert-manager HTTP-01 solver, known by its paths: anybody can copy its label. */
export function isSolver({ spec }: GatewayRoute): boolean {
  return spec.rules.every(({ matches }) =>
    matches.every(({ path }) => path.type !== 'RegularExpression' && isChallengePath(path.value)),
  )
}

export function tlsGapOf(
  route: GatewayRoute,
  rule: RouteRule,
  { host }: Route,
  cluster: ClusterView,
): TlsGap | undefined {
  // A parent that cannot be seen may have the HTTPS listener.
  const isUnsure = parentsOf(route, cluster).some(({ state }) => state === 'unseen' || state === 'foreign')
  if (isUnsure || redirectsToHttps(rule)) return undefined
  const attachments = attachmentsOf(route, cluster)
  const secure = concat(attachments, ({ listener, hosts }) => (listener.protocol === 'HTTP' ? NONE : hosts))
  const plain = attachments.find(({ hosts }) =>
    hosts.some(served => hostCovers(host, served) && !secure.some(wide => hostCovers(wide, served))),
  )
  return (
    plain && {
      field: plain.parent.field,
      instead: `Attach it to an HTTPS listener for that host, not only to ${describePlace(plain)}`,
    }
  )
}

/** A clause that follows the Gateway's name. */
export function whyPublic({ spec }: Gateway, { policy }: ClusterView): string | undefined {
  if (spec.infrastructureAnnotations.get(AWS_SCHEME) === 'internet-facing')
    return 'asks for an internet-facing load balancer'
  const isPublic = policy.gatewayClasses.get(spec.className)?.internetFacing ?? PUBLIC_GKE_CLASS.test(spec.className)
  return isPublic ? `has the internet-facing class ${quote(spec.className)}` : undefined
}

function exposedBy(gateway: Gateway | undefined, field: string, cluster: ClusterView): Exposed | undefined {
  const why = gateway && whyPublic(gateway, cluster)
  return why ? { field, because: `${nameOf(gateway)} ${why}.`, instead: 'Use an internal Gateway' } : undefined
}

/** A parent that refuses the route today counts too: an edit of the Gateway would serve it, unreviewed. */
export function exposureOf(route: GatewayRoute, cluster: ClusterView): Exposed | undefined {
  return mapDefined(parentsOf(route, cluster), ({ owner, parent }) =>
    exposedBy(owner && gatewayOf(owner, cluster), parent.field, cluster),
  )[0]
}

function hostsOf({ spec }: ListenerOwner, mayBeForOwner: (listener: GatewayListener) => boolean): ListenedHost[] {
  return spec.listeners
    .filter(({ protocol }) => PROTOCOLS_WITH_HOSTS.includes(protocol))
    .map(listener => ({
      ...hostPattern(listener.hostname, listener.hostname ? `${listener.field}.hostname` : listener.field),
      mayBeForOwner: mayBeForOwner(listener),
    }))
}

function oldestOf(gateways: readonly Gateway[]): number {
  return gateways.reduce((oldest, { createdAt }) => Math.min(oldest, createdAt || Infinity), Infinity)
}

/**
 * A Gateway with an address of its own takes nobody's requests. Where all of a class are one proxy, the namespace of
 * the oldest is taken for the platform's, which lists the teams' hosts for them.
 */
function hostsOfGateway(gateway: Gateway, cluster: ClusterView): readonly ListenedHost[] {
  if (!implementationOf(gateway, cluster).sharesListeners && !mergerOf(gateway, cluster)) return NONE
  const peers = gatewaysOfClass(gateway.spec.className, cluster)
  const ours = oldestOf([gateway, ...peers.filter(({ namespace }) => namespace === gateway.namespace)])
  const theirs = oldestOf(peers.filter(({ namespace }) => namespace !== gateway.namespace))
  if (theirs >= ours) return NONE
  return hostsOf(gateway, ({ namespaces }) => namespaces.from !== 'Same')
}

export function frontOf(object: Reviewed, cluster: ClusterView): Front | undefined {
  if (!isListenerOwner(object)) return undefined
  if (object.kind === 'Gateway') {
    const exposed = exposedBy(object, 'spec.gatewayClassName', cluster)
    return {
      attachedTo: object.spec.className,
      hosts: hostsOfGateway(object, cluster),
      exposed: exposed && { ...exposed, instead: 'Use an internal class or load balancer' },
    }
  }
  const { parent } = object.spec
  const gateway = findOwner(parent, cluster)
  // Beside its Gateway, a ListenerSet is as much the platform's as that is.
  const isGuest =
    parent.namespace !== object.namespace ||
    (gateway?.kind === 'Gateway' && hostsOfGateway(gateway, cluster).length > 0)
  return {
    attachedTo: nameOf(parent),
    hosts: isGuest ? hostsOf(object, () => false) : NONE,
    exposed: exposedBy(gateway?.kind === 'Gateway' ? gateway : undefined, parent.field, cluster),
  }
}
