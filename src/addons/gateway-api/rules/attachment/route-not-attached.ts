import type { Fault } from '../../../../model/finding.js'
import { defineRule } from '../../../../model/rule.js'
import type { ClusterView } from '../../../../model/view.js'
import { offer, removing, respeltName } from '../../../../toolkit/patches.js'
import { distinct } from '../../../../util/collections.js'
import { listOf, nearest, quote } from '../../../../util/text.js'
import { kindsOfProtocol, parentsOf, placesOf, type ParentState } from '../../attachment.js'
import { gateway, HTTP, route, SPECIFICATION } from '../../examples.js'
import { LISTENER_OWNERS } from '../../kinds.js'
import { nameOf } from '../../lookups.js'
import type { AnyRoute, GatewayListener, ListenerOwner, ParentReference } from '../../records.js'
import { hasLooseParent } from '../triggers.js'
import { describeListeners, refusalOf, subjectOf } from './words.js'

interface Failure {
  readonly object: AnyRoute
  readonly parent: ParentReference
  readonly owner: ListenerOwner
  /** Those that were left before the step that failed. */
  readonly listeners: readonly GatewayListener[]
}

type Step = (failure: Failure, cluster: ClusterView) => { cause: string } & Pick<Fault, 'fix' | 'patch' | 'sharedCause'>

const noListener: Step = ({ parent: { sectionName, port, field }, owner, listeners }, cluster) => {
  const named = listeners.find(({ name }) => name === sectionName)
  if (named)
    return {
      cause: `Listener ${quote(named.name)} of ${nameOf(owner)} has port ${named.port}, not ${port ?? ''}`,
      fix: 'Remove port from the parentRef.',
      patch: offer(removing(`${field}.port`)),
    }
  if (sectionName === undefined) {
    const ports = distinct(listeners.map(found => found.port))
    return {
      cause: `${nameOf(owner)} has no listener${port === undefined ? '' : ` on port ${port}`}`,
      fix: `Add one${ports.length > 0 ? `, or name port ${listOf(ports, 'or', 4)} in the parentRef` : ''}.`,
    }
  }
  const cause = `${nameOf(owner)} has no listener named ${quote(sectionName)}`
  // A dependent is one of thousands, and its listener was the Gateway's own.
  const inSet =
    owner.kind === 'Gateway' &&
    cluster.requester &&
    placesOf(owner, cluster).find(place => place.listener.name === sectionName)
  if (inSet)
    return { cause, fix: `That listener belongs to ${nameOf(inSet.owner)}: name this as the parent, with its kind.` }
  const names = listeners.map(({ name }) => name)
  const meant = nearest(sectionName, names)
  const choices = listOf((meant ? [meant] : names).map(quote), 'or', 4)
  return {
    cause,
    fix: `${choices ? `Set sectionName to ${choices}, or add` : 'Add'} a listener of that name.`,
    patch: respeltName(`${field}.sectionName`, sectionName, meant, names),
  }
}

const kindRefused: Step = ({ object: { kind }, owner, listeners }) => {
  const isNarrowed = listeners.some(listener => kindsOfProtocol(listener)?.includes(kind) ?? true)
  const protocols = listOf(distinct(listeners.map(({ protocol }) => protocol)))
  return {
    cause: `No ${kind} is taken by ${describeListeners(listeners)} (${protocols}) of ${nameOf(owner)}`,
    fix: isNarrowed
      ? `Add ${kind} to the listener's allowedRoutes.kinds.`
      : 'HTTPRoute and GRPCRoute need an HTTP or HTTPS listener; TLSRoute, TCPRoute and UDPRoute one of their own protocol.',
  }
}

const namespaceRefused: Step = ({ object: { namespace }, owner, listeners }, cluster) => {
  // A selector shows where other namespaces are meant to attach.
  const listener = listeners.find(({ namespaces }) => namespaces.from === 'Selector') ?? listeners[0]
  const scope = listener?.namespaces ?? { from: 'Same', selector: undefined }
  const { admits, step } = refusalOf(scope, 'allowedRoutes', namespace, cluster)
  return {
    cause: `Listener ${quote(listener?.name ?? '')} of ${nameOf(owner)} admits ${admits}`,
    fix: `${step}. A ReferenceGrant does not help here.`,
    sharedCause: `${nameOf(owner)} ${listener?.name ?? ''} ${namespace}`,
  }
}

const noHostname: Step = ({ object, owner, listeners }) => {
  const { hostnames } = object.spec
  const served = distinct(listeners.map(({ hostname }) => hostname))
  const apex = hostnames.find(host => served.includes(`*.${host}`))
  return {
    cause: `${nameOf(owner)} offers it only ${listOf(served.map(quote), 'and', 2)}, not ${listOf(hostnames.map(quote), 'or', 2)}`,
    fix: apex
      ? `A wildcard does not cover its own domain: add a listener for ${quote(apex)}.`
      : 'Correct the hostnames, or attach to a listener that covers them and admits this route.',
  }
}

const STEPS: Partial<Record<ParentState, readonly [reason: string, Step]>> = {
  'no-listener': ['NoMatchingParent', noListener],
  'kind-refused': ['NotAllowedByListeners', kindRefused],
  'namespace-refused': ['NotAllowedByListeners', namespaceRefused],
  'no-hostname': ['NoMatchingListenerHostname', noHostname],
}

function* faultsOf(object: AnyRoute, cluster: ClusterView): Iterable<Fault> {
  for (const { parent, state, owner, listeners } of parentsOf(object, cluster)) {
    const [reason, step] = STEPS[state] ?? []
    if (!step || !owner) continue
    const { cause, fix, patch, sharedCause } = step({ object, parent, owner, listeners }, cluster)
    yield {
      subject: subjectOf(parent),
      field: parent.field,
      onDependency: { field: 'spec.listeners' },
      message: `${cause}, so the route does not attach there (${reason ?? ''}).`,
      fix,
      patch,
      sharedCause,
    }
  }
}

export const routeNotAttached = defineRule({
  id: 'gateway-route-not-attached',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  rechecksOn: LISTENER_OWNERS,
  summary:
    'No listener of a parent takes the route, by section, port, kind, namespace or hostname; or an edit detaches one.',
  why: 'The route gets no traffic from that parent, and Argo CD shows it as Degraded. An edit of either object mends it.',
  source: SPECIFICATION,
  examples: () => ({
    bad: [gateway('infra/public', { listeners: [{ ...HTTP, allowedRoutes: {} }] }), route('shop/site')],
    good: [gateway(), route('shop/site')],
  }),
  wakesOn: { gatewayRoute: [hasLooseParent] },
  gatewayRoute: faultsOf,
  portRoute: faultsOf,
})
