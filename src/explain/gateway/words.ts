import type { ParentVerdict, Place } from '../../addons/gateway-api/attachment.js'
import { classOf, implementationOf, UNKNOWN_IMPLEMENTATION } from '../../addons/gateway-api/implementations.js'
import { nameOf } from '../../addons/gateway-api/lookups.js'
import type { AnyRoute, Gateway, NamedMatch, RouteMatch, RouteRule } from '../../addons/gateway-api/records.js'
import type { ClusterView } from '../../model/view.js'
import { listOf, quote } from '../../util/text.js'

export function controllerTitle(gateway: Gateway, cluster: ClusterView): string {
  const implementation = implementationOf(gateway, cluster)
  if (implementation !== UNKNOWN_IMPLEMENTATION) return implementation.title
  return classOf(gateway, cluster)?.controllerName ?? 'an unseen controller'
}

export function describeListener({ listener: { name, protocol, port, hostname }, owner, gateway }: Place): string {
  return `${name} (${protocol} ${port}, ${hostname || 'any host'})${owner === gateway ? '' : ` of ${nameOf(owner)}`}`
}

/** What a match asks for beside its path. */
export function describeConditions({ method, headers, query }: RouteMatch): string | undefined {
  const named = (what: string, { name, type, value }: NamedMatch): string =>
    `${what} ${name} ${type === 'Exact' ? 'is' : 'matches'} ${quote(value)}`
  const parts = [
    ...(method ? [`the method is ${method}`] : []),
    ...headers.map(header => named('the header', header)),
    ...query.map(parameter => named('the query parameter', parameter)),
  ]
  return parts.join(' and ') || undefined
}

export function describeBackends({ backends, filters }: RouteRule): string {
  if (filters.some(({ redirect }) => redirect)) return 'a redirect'
  const names = backends.map(
    ({ kind, name, port, weight }) =>
      `${kind === 'Service' ? '' : `${kind} `}${name}${port === undefined ? '' : `:${port}`}${backends.length > 1 ? ` (weight ${weight})` : ''}`,
  )
  return names.join(', ') || 'no backend'
}

/** A clause without a full stop. */
export function describeVerdict({ state, parent, listeners }: ParentVerdict, route: AnyRoute): string {
  const names = listOf(listeners.map(({ name }) => name))
  const wanted = [parent.sectionName && `named ${parent.sectionName}`, parent.port && `on port ${parent.port}`]
  const hostnames = listOf(listeners.map(({ hostname }) => hostname))
  return {
    attached: 'attached',
    mesh: 'it steers the callers of this Service in a mesh',
    foreign: 'its kind is not known to ingress-guard',
    unseen: 'it cannot be seen',
    missing: 'it does not exist',
    orphaned: 'no Gateway admits that ListenerSet',
    'no-listener': `no listener is ${wanted.filter(Boolean).join(' and ') || 'defined'}`,
    'kind-refused': `the kind ${route.kind} is not admitted on ${names}`,
    'namespace-refused': `the namespace ${route.namespace} is not admitted on ${names}`,
    'no-hostname': `none of the route's host names fits ${hostnames}`,
  }[state]
}
