import type { BoundIngress } from '../../model/controller.js'
import type { AnyMatch, HttpRequest, Match, Outcome, RequestMatches, RouteMatch } from '../../model/request.js'
import type { ClusterView } from '../../model/view.js'
import { findServicePort } from '../../toolkit/routing/ports.js'
import { hostMatches } from '../../toolkit/routing/requests.js'
import { answerOfRedirect, CHART_ENTRY_POINTS, entryPointFor } from '../../toolkit/shared/traefik-entry-points.js'
import { agreedMatches } from '../../toolkit/shared/traefik-routers.js'
import { pass } from '../../toolkit/shared/traefik-steps.js'
import { listOf, quote } from '../../util/text.js'
import { barredReferences } from './annotations/cross-provider.js'
import { decodeAnnotations } from './annotations/decode.js'
import { unresolvableMiddlewares } from './annotations/middlewares.js'
import { listensOn, setupsServing, type Setup } from './installation/setup.js'
import { referencesOnRoute, stepsOn } from './middlewares.js'
import { priorityOf, ruleOf, takesPath } from './routing/rank.js'
import { destinationOf, routersOf, serviceNameOf, type Listening, type Placed } from './routing/routers.js'

const RANKING =
  'Traefik tries the highest router.priority first; without one, the priority is the length of the rule that it writes for the host and path.'

/** A router of any provider that may take a request. */
export interface Contender<M> {
  readonly match: M
  readonly priority: bigint
  /** The references to its Middlewares. */
  readonly middlewares: readonly string[]
  /** For messages. */
  readonly name: string
  /** Why the answer cannot be told, if it wins. */
  readonly doubt: string | undefined
}

function isLoaded({ bound, router: { backend } }: Placed, setup: Setup, cluster: ClusterView): boolean {
  if (barredReferences(bound.ingress, setup).length > 0) return false
  const service = cluster.service(bound.ingress.namespace, backend.name)
  if (!service) return !cluster.knows('Service')
  if (service.spec.type === 'ExternalName' && !setup.externalNames) return false
  if (decodeAnnotations(service).fatal.length + unresolvableMiddlewares(service).length > 0) return false
  if (barredReferences(service, setup).length > 0) return false
  return findServicePort(service, backend.port) !== undefined
}

/** A path whose Service cannot be loaded is left out, and of equal rules in one Ingress the last stays. */
function loadedRouters(bound: BoundIngress, setup: Setup, cluster: ClusterView): Placed[] {
  const loaded = routersOf(bound.ingress)
    .map(router => ({ bound, router }))
    .filter(placed => isLoaded(placed, setup, cluster))
  return [...new Map(loaded.map(placed => [ruleOf(placed.router, setup), placed])).values()]
}

/** Whether the router hears the request: yes, no, or on a condition. */
export function hears(config: Listening, request: HttpRequest, setup: Setup): boolean | string {
  const point = entryPointFor(request, setup.entryPoints)
  const secure = request.scheme === 'https'
  const { entryPoints: listed, tls } = config
  if (point && listensOn(listed, point)) return (tls || point.tls) === secure
  if ((tls && !secure) || (point && setup.entryPoints)) return false
  const open = listed.filter(name => !point || ![...CHART_ENTRY_POINTS.values()].includes(name))
  if (listed.length > 0) return open.length > 0 && `it arrives on entry point ${listOf(open.map(quote), 'or')}`
  return tls === secure || 'its entry point has http.tls'
}

function describe({ bound, router }: Placed): string {
  return `${bound.ingress.key} ${router.field}`
}

function rankTheSame(a: string, b: string): string {
  return `${a} and ${b} rank the same, and any reload can change the winner.`
}

function doubtAbout(winner: Placed, all: readonly Placed[]): string | undefined {
  if (winner.router.isDefault) {
    // There is one default backend, whichever entry points its rivals are on.
    const tied = all.find(({ router }) => router.isDefault && router !== winner.router)
    return tied && rankTheSame(describe(winner), describe(tied))
  }
  const own = destinationOf(winner)
  const twin = all.find(other => serviceNameOf(other) === serviceNameOf(winner) && destinationOf(other) !== own)
  return twin && `Backends ${own} and ${destinationOf(twin)} have one name in Traefik, so either may answer.`
}

function doubtAmong(winner: Contender<AnyMatch>, ranked: readonly Contender<AnyMatch>[]): string | undefined {
  const tied = ranked.find(one => one !== winner && one.priority === winner.priority && one.match.meets !== false)
  return tied ? rankTheSame(winner.name, tied.name) : winner.doubt
}

/** `more` are the routers of other providers. */
export function routeOn<M extends RouteMatch = never>(
  request: HttpRequest,
  ingresses: readonly BoundIngress[],
  setup: Setup,
  cluster: ClusterView,
  more: readonly Contender<M>[] = [],
): RequestMatches<Match | M> {
  const point = entryPointFor(request, setup.entryPoints)
  const redirect = point?.redirect
  const redirects = redirect && `The entry point redirects requests to ${quote(redirect.to)}`
  if (redirect?.outranksAll)
    return { matches: [], ranking: RANKING, intercepted: `${redirects}.`, answer: answerOfRedirect(request, redirect) }

  const all = ingresses.flatMap(bound => loadedRouters(bound, setup, cluster))
  const candidates: Contender<Match | M>[] = [...more]
  for (const placed of all) {
    const { bound, router } = placed
    const heard = hostMatches(router.host, request.host, 'one-label') && hears(router.config, request, setup)
    const taken = heard && takesPath(router, request.path, setup)
    if (taken === false) continue
    const conditions = [heard, taken ?? `its path fits ${quote(router.path)}`].filter(found => found !== true)
    const { field, path, backend, isDefault } = router
    candidates.push({
      match: {
        bound,
        field,
        path: isDefault ? undefined : path,
        backend,
        condition: conditions.join(' and ') || undefined,
      },
      priority: priorityOf(router, setup),
      middlewares: referencesOnRoute(bound.ingress, [backend], cluster),
      name: describe(placed),
      // Only the winner's is read.
      get doubt() {
        return doubtAbout(placed, all)
      },
    })
  }
  const answers = new Map<Contender<Match | M>, Outcome>()
  const built = candidates.filter(candidate => {
    const steps = stepsOn(point, candidate.middlewares, setup, cluster)
    const [result] = pass(steps, request.path, request)
    if (typeof result === 'object') answers.set(candidate, result)
    return steps.every(({ type }) => type !== 'broken')
  })
  built.sort((a, b) => Number(b.priority - a.priority))
  const winner = built.find(({ match }) => !match.condition || match.meets)
  const doubt = redirects ? `${redirects}, at a priority of its own.` : winner && doubtAmong(winner, built)
  const matches = built.map(one => ({
    ...one.match,
    priority: Number(one.priority),
    isTied: one.priority === winner?.priority,
    answer: answers.get(one),
  }))
  return { matches, ranking: RANKING, doubt }
}

const SWITCHES = ['strictPrefixes', 'v2Syntax', 'regexpWildcards', 'externalNames'] as const

/** The setup with stock values first, then with each setting that cannot be seen switched on. */
export function readingsOf(setup: Setup): Setup[] {
  return [setup, ...SWITCHES.filter(name => setup[name] === undefined).map(name => ({ ...setup, [name]: true }))]
}

export function matchRequest(
  request: HttpRequest,
  ingresses: readonly BoundIngress[],
  cluster: ClusterView,
): RequestMatches {
  const readings = setupsServing(ingresses, cluster)
    .flatMap(readingsOf)
    .map(setup => routeOn(request, ingresses, setup, cluster))
  return agreedMatches(request, readings, RANKING)
}
