import { gatewayKind } from '../../addons/gateway-api/kinds.js'
import { isKind } from '../../model/kind.js'
import { isDeepStrictEqual } from 'node:util'
import { without } from '../../engine/deletions.js'
import { isIngress, type Service } from '../../model/records.js'
import type { Resource, Reviewed } from '../../model/resource.js'
import { serviceKeyOf } from '../../toolkit/neighbours.js'
import { concat, mapDefined } from '../../util/collections.js'
import { listOf } from '../../util/text.js'
import { ClusterSnapshot } from '../snapshot.js'
import { isGatewayRoute, probesOfGatewayRoute } from './gateway-probes.js'
import { probesOfIngress, probesOfOwnKind } from './ingress-probes.js'
import { labelOf, noAnswer, type Answer, type Probe, type Reply } from './probe.js'
import { probesOfRoutes, routeSetOf, routeSetsIn } from './route-probes.js'

/**
 * `fails`: some or all of its requests get an error or no answer. `moves`: they go elsewhere. `kept`: another route
 * sends them to the same place. `unknown`: its route rests on the object, and no request for it could be followed.
 */
export type Effect = 'fails' | 'moves' | 'unknown' | 'kept'

export interface UrlChange {
  readonly url: string
  readonly balancer: string
  readonly effect: Effect
  readonly before: readonly Answer[]
  readonly after: readonly Answer[]
  readonly doubt: string | undefined
  /** The object that has the route. */
  readonly object: Reviewed
}

export interface Suspects {
  readonly gone: Resource
  /** Their routes rest on it. */
  readonly needing: ReadonlySet<Reviewed>
  /** They share a host or a load balancer with it, or the rules fault them. */
  readonly others: readonly Reviewed[]
  readonly fronted: ReadonlyMap<Reviewed, readonly Service[]>
}

// A request costs the objects of its host. This follows 100,000 routes on hosts of their own, or 300 on one.
const BUDGET = 100_000

function probesOf(object: Reviewed, snapshot: ClusterSnapshot): Probe[] {
  if (isIngress(object)) return probesOfIngress(object, snapshot)
  const onGateways = isGatewayRoute(object) ? probesOfGatewayRoute(object, snapshot) : undefined
  const set = onGateways ? undefined : routeSetOf(object, snapshot)
  return onGateways ?? (set ? (probesOfOwnKind(set, snapshot) ?? probesOfRoutes(set, snapshot)) : [])
}

function effectOf(before: readonly Answer[], after: readonly Answer[]): Effect | undefined {
  const failures = (answers: readonly Answer[]): number => answers.filter(({ fails }) => fails).length
  const ends = (answers: readonly Answer[]): unknown => answers.map(({ when, outcome }) => [when, outcome])
  if (isDeepStrictEqual(before, after)) return undefined
  if (failures(after) === after.length) return failures(before) === before.length ? undefined : 'fails'
  if (failures(after) > failures(before)) return 'fails'
  return isDeepStrictEqual(ends(before), ends(after)) ? 'kept' : 'moves'
}

function restsOn({ object, route, entrance }: Probe, { gone, needing, fronted }: Suspects): boolean {
  if (object === gone || fronted.has(entrance ?? object)) return true
  if (gone.kind === 'Service') return route.backends.some(backend => serviceKeyOf(object, backend) === gone.key)
  return needing.has(object) && (!isKind(gone, gatewayKind) || entrance === gone)
}

/** What is left of a reply once the Service in front is gone. */
function behindLostService(reply: Reply, others: readonly Service[], gone: Resource): Reply {
  if (others.length === 0) return noAnswer(`clients reach its proxy through ${labelOf(gone)}`)
  const when = `only at the address of Service ${listOf(
    others.map(({ key }) => key),
    'or',
    3,
  )}`
  return {
    ...reply,
    answers: reply.answers.map(answer => ({ ...answer, when: [answer.when, when].filter(Boolean).join(', ') })),
  }
}

function changeOf(
  probe: Probe,
  before: readonly Reply[],
  after: readonly Reply[],
  suspects: Suspects,
): UrlChange | undefined {
  const { object, balancer, samples, route } = probe
  const changes = mapDefined(samples.entries(), ([index, { url }]) => {
    const [was, is] = [before[index], after[index]]
    // A request that the route does not match is some other route's.
    const effect = was?.isMatched && is && effectOf(was.answers, is.answers)
    return effect ? { url, effect, before: was.answers, after: is.answers, doubt: is.doubt ?? was.doubt } : undefined
  })
  // A lost redirect to HTTPS says less than what becomes of the request that follows it.
  const changed = changes.find(change => change.before.some(answer => answer.route)) ?? changes[0]
  if (changed) return { ...changed, balancer, object }
  if (before.some(({ isMatched }) => isMatched) || !restsOn(probe, suspects)) return undefined
  const doubt =
    before.length > 0
      ? 'No sample request matches the route, as with a pattern or an unusual port.'
      : 'There are too many routes to follow them all.'
  const url = `${route.host || '*'}${route.path?.value ?? ''}`
  return { url, balancer, effect: 'unknown', before: [], after: [], doubt, object }
}

/** Sends requests for every route of the suspects, with the object and without it. */
export function changedUrls(suspects: Suspects, snapshot: ClusterSnapshot): UrlChange[] {
  const { gone, needing, others, fronted } = suspects
  const { store } = snapshot
  const probes = concat(new Set([...needing, ...others]), object => probesOf(object, snapshot))
  const sets = routeSetsIn(snapshot)
  let spent = 0
  const followed = [...probes]
    .sort((a, b) => Number(restsOn(b, suspects)) - Number(restsOn(a, suspects)))
    .filter(({ route }) => (spent += sets.countNear(route.host)) <= BUDGET)
  const repliesIn = (state: ClusterSnapshot): Map<Probe, Reply[]> =>
    new Map(followed.map(probe => [probe, probe.samples.map(sample => sample.ask(state))]))
  const before = repliesIn(snapshot)
  const after = without([gone], store, () => repliesIn(new ClusterSnapshot(store)))
  return mapDefined(probes, probe => {
    const otherWays = fronted.get(probe.entrance ?? probe.object)
    const replies = (after.get(probe) ?? []).map(reply =>
      otherWays ? behindLostService(reply, otherWays, gone) : reply,
    )
    return changeOf(probe, before.get(probe) ?? [], replies, suspects)
  })
}
