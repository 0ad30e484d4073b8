import { isDeepStrictEqual } from 'node:util'
import { secretKind } from '../../kinds/secret.js'
import { isKind } from '../../model/kind.js'
import type { HttpRequest } from '../../model/request.js'
import { identityOf, type Resource } from '../../model/resource.js'
import type { ClusterStore } from '../../store/store.js'
import { hopsOf } from '../../toolkit/hops/request-path.js'
import { urlOf } from '../../toolkit/routing/outcomes.js'
import { concat, distinct, mapDefined, NONE } from '../../util/collections.js'
import { resetReviewMemo } from '../../util/memo.js'
import { compareText } from '../../util/text.js'
import { labelOf } from '../deletion/probe.js'
import { balancersOf } from './balancers.js'
import { compare, unchangedGap, type Move } from './compare.js'
import { unserved, type Handling, type Site } from './handling.js'
import { leftoversOf, type Reached } from './leftovers.js'
import { Balancers, isOneProxy, pairsFor, type Serving } from './pairing.js'
import { portsOf } from './ports.js'
import { namesFor, requestsFor, type Shape } from './requests.js'
import { scopeOf, type Scope } from './scope.js'
import { both, changedObjects, sidesOf, type Pair, type Side } from './side.js'
import { Tally, type Trial } from './tally.js'

/** Compares what two sets of manifests do with requests. */

const NOWHERE = unserved('load balancer')
const IN_PLACE: Move = { isOtherBalancer: false, isOtherProduct: false }
const CONNECTION: HttpRequest = { scheme: 'http', host: '', port: 0, path: '' }

function trialOf(
  url: string,
  request: HttpRequest,
  handlings: Pair<Handling>,
  servings?: Pair<Serving | undefined>,
): Trial {
  return {
    url,
    host: request.host || url,
    method: request.method,
    headers: Object.fromEntries([...(request.headers ?? NONE)].filter(([name]) => name !== 'host')),
    routes: both(handlings, ({ taker }) => taker && labelOf(taker.object)),
    place: [handlings.before, handlings.after].map(({ taker }) => taker?.field).join(),
    balancers: both(servings ?? { before: undefined, after: undefined }, serving => serving?.balancer.title),
  }
}

function noteReached(handlings: Pair<Handling>, reached: Pair<Reached>): void {
  for (const name of ['before', 'after'] as const) {
    const { matched, taker } = handlings[name]
    for (const { object, field } of taker ? [taker, ...matched] : matched) {
      const identity = identityOf(object)
      reached[name].set(identity, (reached[name].get(identity) ?? new Set<string>()).add(field))
    }
  }
}

/** Nothing on the host changes, but what is not modelled there is still named. */
function listUnchanged(host: string, { sites }: Serving, { cluster }: Side, tally: Tally): void {
  for (const { set } of sites) {
    const route = set.routes.find(found => found.host === host)
    const request: HttpRequest = { scheme: 'https', host, port: 443, path: '/' }
    const unmodelled = (route && hopsOf(set, cluster).controls?.(route, { request })?.unmodelled) ?? NONE
    for (const found of unmodelled.filter(({ mayDecide }) => mayDecide))
      tally.addLeftover({ ...unchangedGap(found), object: labelOf(set.object) })
  }
}

/** What all requests of one comparison share. */
interface Run {
  readonly sides: Pair<Side>
  readonly scope: Scope
  readonly reached: Pair<Reached>
  readonly tally: Tally
}

function compareHost(
  host: string,
  pair: Pair<Serving | undefined>,
  move: Move,
  { sides, scope, reached, tally }: Run,
): void {
  const sites = [...(pair.before?.sites ?? NONE), ...(pair.after?.sites ?? NONE)]
  const singledOut = new Map<string, Shape>()
  const tried = new Set<string>()
  const attempt = (request: HttpRequest): void => {
    const key = JSON.stringify([request.method, urlOf(request), ...(request.headers ?? NONE)])
    if (tried.has(key)) return
    tried.add(key)
    const handlings = both(pair, serving => serving?.balancer.handle(request) ?? NOWHERE)
    const comparison = compare(handlings, request, sides, move)
    noteReached(handlings, reached)
    tally.add(trialOf(urlOf(request), request, handlings, pair), comparison)
    for (const { controls } of [handlings.before, handlings.after])
      for (const shape of controls?.singledOut ?? NONE) singledOut.set(`${shape.type} ${shape.value}`, shape)
    // Some redirects have another status for other methods, so that the client keeps its method and body.
    const isSameRedirect =
      handlings.after.shares.some(({ to }) => to.type === 'redirect') &&
      !comparison.differences.some(({ aspect }) => aspect === 'redirect')
    if (isSameRedirect && request.method === 'GET') attempt({ ...request, method: 'POST' })
  }
  const isChanged = (site: Site): boolean => scope.isChanged(site)
  for (const request of requestsFor(host, sites, isChanged)) attempt(request)
  if (singledOut.size > 0)
    for (const request of requestsFor(host, sites, isChanged, [...singledOut.values()])) attempt(request)
}

/** A route for all hosts also serves the names for which there is a certificate. */
function hostsOf(sites: readonly Site[], sides: Pair<Side>): string[] {
  const named = concat(sites, ({ hosts }) => hosts)
  const secrets = concat(named.includes('') ? [sides.before, sides.after] : NONE, ({ snapshot }) =>
    [...snapshot.store.resources()].filter(resource => isKind(resource, secretKind)),
  )
  const certified = concat(secrets, ({ leaf }) => leaf?.names ?? NONE)
  return distinct(concat([...named, ...certified], namesFor)).sort(compareText)
}

function comparePorts({ sides, reached, tally }: Run): void {
  const ports = both(sides, portsOf)
  for (const url of distinct([...ports.before.keys(), ...ports.after.keys()]).sort(compareText)) {
    const pair = both(ports, own => own.get(url))
    if (!(pair.before && pair.after) && (pair.before ?? pair.after)?.isEntrance) continue
    const handlings = both(pair, port => port?.handling ?? NOWHERE)
    noteReached(handlings, reached)
    tally.add(trialOf(url, CONNECTION, handlings), compare(handlings, CONNECTION, sides, IN_PLACE))
  }
}

/** Adds to the tally. The manifests of each side are applied to a copy of the state. */
export function diffTraffic(
  state: ClusterStore,
  manifests: Pair<readonly Resource[]>,
  tally: Tally,
  onProgress?: (done: number, hosts: number) => void,
): void {
  const sides = sidesOf(state, manifests)
  const changed = changedObjects(sides)
  const balancers = both(sides, side => new Balancers(balancersOf(side)))
  const sites = concat([...balancers.before.all, ...balancers.after.all], balancer => balancer.sites)
  const scope = scopeOf(changed, sides, sites)
  const reached: Pair<Reached> = { before: new Map(), after: new Map() }
  const run = { sides, scope, reached, tally }
  const hosts = hostsOf(sites, sides)
  tally.countRoutes(sites.length)

  for (const [done, host] of hosts.entries()) {
    onProgress?.(done, hosts.length)
    resetReviewMemo()
    for (const pair of pairsFor(host, balancers)) {
      const present = mapDefined([pair.before, pair.after], serving => serving)
      const isOtherBalancer = pair.before?.balancer.title !== pair.after?.balancer.title
      const move = {
        isOtherBalancer,
        isOtherProduct: pair.before?.balancer.product !== pair.after?.balancer.product,
        isOneProxy: isOtherBalancer && isOneProxy(pair, balancers),
      }
      const certificates = both(pair, serving => serving?.balancer.certificateFor?.(host))
      const isAlike = !isOtherBalancer && isDeepStrictEqual(certificates.before, certificates.after)
      if (pair.after && isAlike && !present.some(({ balancer, sites }) => scope.reaches(balancer, sites))) {
        listUnchanged(host, pair.after, sides.after, tally)
        continue
      }
      compareHost(host, pair, move, run)
    }
  }
  comparePorts(run)
  for (const leftover of leftoversOf(changed, sides, reached)) tally.addLeftover(leftover)
}
