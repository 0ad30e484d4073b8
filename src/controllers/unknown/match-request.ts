import type { BoundIngress } from '../../model/controller.js'
import type { IngressPath } from '../../model/records.js'
import type { HttpRequest, Match, RequestMatches } from '../../model/request.js'
import { defaultBackendMatch, hostMatches, underPrefix } from '../../toolkit/routing/requests.js'

function takes({ host, path, pathType }: IngressPath, request: HttpRequest): boolean {
  const pathMatches = pathType === 'Exact' ? path === request.path : underPrefix(request.path, path)
  return pathMatches && hostMatches(host, request.host, 'one-label')
}

function hostRank(host: string): number {
  return host === '' ? 0 : host.startsWith('*') ? 1 : 2
}

function compare(a: IngressPath, b: IngressPath): number {
  const exactness = Number(b.pathType === 'Exact') - Number(a.pathType === 'Exact')
  return hostRank(b.host) - hostRank(a.host) || b.path.length - a.path.length || exactness
}

/** An ImplementationSpecific path is taken as a prefix, unless it looks like a pattern. */
function isPrescribed({ path, pathType }: IngressPath): boolean {
  return pathType === 'Exact' || pathType === 'Prefix' || /^[\w/-]*$/.test(path)
}

/** What the Ingress API prescribes. */
export function matchRequest(request: HttpRequest, ingresses: readonly BoundIngress[]): RequestMatches {
  const ranked = ingresses
    .flatMap(bound => bound.ingress.paths.filter(path => takes(path, request)).map(path => ({ bound, path })))
    .sort((a, b) => compare(a.path, b.path))
  const [first] = ranked
  const best = ranked.filter(({ path }) => first && compare(path, first.path) === 0)
  const byPath = ranked.map(({ bound, path: { field, path, backend } }, at): Match => ({
    bound,
    field,
    path,
    backend,
    isTied: at < best.length,
  }))
  const defaults = ingresses.flatMap(defaultBackendMatch).map(match => ({ ...match, isTied: !first }))
  const matches = [...byPath, ...defaults]
  return {
    matches,
    isBackendSure: first ? best.length === 1 && isPrescribed(first.path) : matches.length < 2,
    ranking: 'The most specific host comes first, then the longest path, then Exact before Prefix.',
    doubt:
      matches.length > 0 ? 'The controller is not known, so this is only what the Ingress API prescribes.' : undefined,
  }
}
