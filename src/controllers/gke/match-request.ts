import type { BoundIngress } from '../../model/controller.js'
import type { HttpRequest, Match, RequestMatches } from '../../model/request.js'
import type { ClusterView } from '../../model/view.js'
import { redirectToHttps } from '../../toolkit/routing/outcomes.js'
import { defaultBackendMatch, hostMatches } from '../../toolkit/routing/requests.js'
import { allowsHttp, redirectStatusOf, redirectsToHttps, servesHttps } from './front-end.js'
import { isTaken } from './installation.js'
import { keptRules, patternsOf, patternTakes } from './url-map.js'

const RANKING =
  'The most specific host picks one rule. In it the longest path wins, and of equal ones the last. The rest goes to the default backend.'

function pathMatches(bound: BoundIngress, { host, path }: HttpRequest): Match[] {
  const [rule] = [...keptRules(bound.ingress).values()]
    .filter(candidate => hostMatches(candidate.host, host, 'any'))
    .sort((a, b) => Number(b.host === host) - Number(a.host === host) || b.host.length - a.host.length)
  return (rule?.paths ?? [])
    .flatMap(entry => {
      const pattern = patternsOf(entry).find(candidate => patternTakes(candidate, path))
      return pattern === undefined ? [] : [{ entry, rank: pattern.endsWith('*') ? pattern.length : path.length + 2 }]
    })
    .reverse()
    .sort((a, b) => b.rank - a.rank)
    .map(({ entry }) => ({ bound, field: entry.field, path: entry.path, backend: entry.backend }))
}

export function matchRequest(
  request: HttpRequest,
  [bound]: readonly BoundIngress[],
  cluster: ClusterView,
): RequestMatches {
  const isPlain = request.scheme === 'http'
  if (!bound || !isTaken(bound) || request.port !== (isPlain ? 80 : 443)) return { matches: [], ranking: RANKING }
  const { ingress } = bound
  const matches = [...pathMatches(bound, request), ...defaultBackendMatch(bound)]
  const intercept = (intercepted: string): RequestMatches => ({ matches, ranking: RANKING, intercepted })
  if (isPlain && !allowsHttp(ingress)) return intercept('allow-http is false, so the load balancer serves no HTTP.')
  if (isPlain && redirectsToHttps(ingress, cluster)) {
    const status = redirectStatusOf(ingress, cluster)
    return { matches, ranking: RANKING, ...redirectToHttps(request, status, 'Its FrontendConfig redirects to HTTPS.') }
  }
  if (!isPlain && !servesHttps(ingress)) return intercept('The Ingress has no certificate, so it serves no HTTPS.')
  return { matches, ranking: RANKING }
}
