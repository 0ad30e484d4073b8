import { throughMiddlewares } from '../../addons/gateway-api/controls/middlewares.js'
import { externalNameRefusal } from '../../addons/gateway-api/external-name.js'
import { redirectOf } from '../../addons/gateway-api/filters.js'
import { isGranted } from '../../addons/gateway-api/grants.js'
import { UNKNOWN_IMPLEMENTATION, type Implementation } from '../../addons/gateway-api/implementations.js'
import { nameOf } from '../../addons/gateway-api/lookups.js'
import { changedPath, type Candidate } from '../../addons/gateway-api/matching.js'
import { isService, type BackendReference, type Filter } from '../../addons/gateway-api/records.js'
import type { HttpRequest, Outcome } from '../../model/request.js'
import type { ClusterView } from '../../model/view.js'
import { urlOf, usualPort } from '../../toolkit/routing/outcomes.js'
import { sumOf } from '../../util/collections.js'
import type { Share } from '../balancer.js'

/** What the rule that gets a request does with it. */

export interface Answer extends Share {
  readonly backend?: BackendReference | undefined
  readonly doubt?: string | undefined
}

/** The kinds of backend that Kubernetes' own projects define. Any other belongs to one implementation. */
const COMMON_KINDS = ['ServiceImport', 'InferencePool']

/** The specification takes the listener's port. Traefik takes that of the Host header. */
function keptPort({ scheme, port, headers }: HttpRequest, { id }: Implementation): number {
  const host = id === 'traefik' ? headers?.get('host') : undefined
  return host === undefined ? port : Number(/:(\d+)$/.exec(host)?.[1] ?? usualPort(scheme))
}

function redirectBy(
  filters: readonly Filter[],
  { match }: Candidate,
  request: HttpRequest,
  implementation: Implementation,
): Outcome | undefined {
  const redirect = redirectOf({ filters })
  if (!redirect) return undefined
  const location = urlOf({
    scheme: redirect.scheme ?? request.scheme,
    host: redirect.hostname ?? request.host,
    port: redirect.port ?? (redirect.scheme ? usualPort(redirect.scheme) : keptPort(request, implementation)),
    path: changedPath(request.path, match, redirect.path, implementation),
    query: request.query,
  })
  return { status: redirect.status, location }
}

function failure(because: string, status = 500): Omit<Answer, 'percent'> {
  return { outcome: { status }, because }
}

function answerOfBackend(
  backend: BackendReference,
  { route }: Candidate,
  implementation: Implementation,
  cluster: ClusterView,
): Omit<Answer, 'percent'> {
  const name = nameOf(backend)
  const granted = isGranted(route, backend, cluster)
  if (granted === false) return failure(`no ReferenceGrant in ${backend.namespace} lets the route use ${name}`)
  if (!isService(backend)) {
    return implementation === UNKNOWN_IMPLEMENTATION && !COMMON_KINDS.includes(backend.kind)
      ? { ...failure(`${name} is not a Service`), doubt: `The controller may implement the kind ${backend.kind}.` }
      : { outcome: undefined, because: `it goes to ${name}, which is not read` }
  }
  const service = cluster.service(backend.namespace, backend.name)
  if (!service && cluster.knows('Service')) return failure(`${name} does not exist`)
  const isExternal = service?.spec.type === 'ExternalName'
  const refusal = isExternal && externalNameRefusal(route, implementation, cluster)
  if (refusal)
    return {
      ...failure(`${implementation.title} does not serve the ExternalName ${name}`),
      doubt: refusal.unless && `A setting that cannot be seen may let ${implementation.title} serve it.`,
    }
  if (service && !isExternal && !service.spec.ports.some(({ port }) => port === backend.port))
    return failure(`${name} has no port ${backend.port ?? 'that the route names'}`)
  return {
    outcome: { service: `${backend.namespace}/${backend.name}` },
    doubt: granted ? undefined : `Whether a ReferenceGrant allows ${name} cannot be seen.`,
  }
}

/** One for each backend that gets traffic, the largest share first. */
export function answersOf(
  winner: Candidate,
  request: HttpRequest,
  implementation: Implementation,
  cluster: ClusterView,
): Answer[] {
  const { filters, backends } = winner.rule
  const redirect = redirectBy(filters, winner, request, implementation)
  if (redirect) return [{ percent: 100, outcome: redirect }]
  const passed = throughMiddlewares(filters, request.path, request, cluster)
  if (typeof passed === 'object') return [{ percent: 100, outcome: passed }]
  const used = backends.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight)
  if (used.length === 0) {
    const extension = filters.find(filter => filter.extension)?.extension
    if (extension) return [{ percent: 100, outcome: undefined, because: `it is left to ${nameOf(extension)}` }]
    const because = backends.length > 0 ? 'every backend has weight 0' : 'the rule has no backend'
    return [{ percent: 100, ...failure(because, implementation.id === 'traefik' ? 503 : 500) }]
  }
  const total = sumOf(used, ({ weight }) => weight)
  return used.map(backend => {
    const own = redirectBy(backend.filters, winner, request, implementation)
    return {
      backend,
      percent: Number(((100 * backend.weight) / total).toPrecision(4)),
      ...(own ? { outcome: own } : answerOfBackend(backend, winner, implementation, cluster)),
    }
  })
}
