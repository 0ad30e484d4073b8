import type { Clash } from '../../model/controller.js'
import { Index } from '../../model/indexes.js'
import type { ClusterView } from '../../model/view.js'
import { claimsInClass } from '../../rules/routes/claims.js'
import { describeBackend, isChallengePath } from '../../toolkit/routing/bound.js'
import { allHold, concat, distinct, mapDefined, NONE } from '../../util/collections.js'
import { perView } from '../../util/memo.js'
import { compareText } from '../../util/text.js'
import { entriesOf, entryOf, hostOf, hostsOf, originOf, SOME_DOMAIN, type Entry } from './entries.js'
import { CONTROLLER_ID, routersOf, STOCK_CLASS, takes, type Router } from './installation.js'
import type { OpenShiftRoute } from './kinds/route.js'

/** Which of two entries on one host a router admits. */

export const routesByHost = new Index<OpenShiftRoute>('OpenShift Routes by host', {
  openShiftRoute: route => (hostOf(route) ? [[hostOf(route), route]] : NONE),
})

/** The entries of other objects. A Route that was made from a visible Ingress counts as that Ingress. */
export function entriesOn(host: string, cluster: ClusterView): Entry[] {
  const asSubdomain = mapDefined(routersOf(cluster), ({ domain }) =>
    domain && host.endsWith(`.${domain}`) ? host.slice(0, -domain.length) + SOME_DOMAIN : undefined,
  )
  const routes = concat(distinct([host, ...asSubdomain]), key => cluster.lookup(routesByHost, key))
    .filter(route => !originOf(route, cluster) && hostsOf(route, cluster).includes(host))
    .map(route => entryOf(route, host))
  const classes = [...cluster.ingressClasses()].map(({ name }) => name)
  const claims = concat(distinct([...classes, ...cluster.policy.classes.keys(), STOCK_CLASS, '']), name =>
    claimsInClass(CONTROLLER_ID, name, host, cluster),
  )
  return [...routes, ...concat(claims, ({ owner }) => entriesOf(owner).get(host) ?? NONE)]
}

export function compareAge({ object: a }: Entry, { object: b }: Entry): number {
  return a.createdAt - b.createdAt || compareText(a.key, b.key)
}

export function excludeEachOther({ tls: a }: Entry, { tls: b }: Entry): boolean {
  return a !== undefined && b !== undefined && [a.termination, b.termination].includes('passthrough')
}

/** No path and `/` match the same requests. */
export function matchedPath({ path }: Entry): string {
  return /^\/*$/.test(path) ? '/' : path
}

/** By host, filled as asked: the oldest other entry of an object's own namespace. */
const eldersOf = perView<Entry['object'], ClusterView, Map<string, Entry | undefined>>(() => new Map())

/** The namespace had the host before `theirs` came, which therefore keeps nothing from it on a strict router. */
function hadHostFirst({ object, host }: Entry, theirs: Entry, cluster: ClusterView): boolean {
  const elders = eldersOf(object, cluster)
  if (!elders.has(host)) {
    const own = entriesOn(host, cluster).filter(other => other.object.namespace === object.namespace)
    elders.set(host, own.sort(compareAge)[0])
  }
  const elder = elders.get(host)
  return elder !== undefined && compareAge(elder, theirs) < 0
}

// Where no router is visible, a difference in such a label hints at two shards.
const SHARD_LABEL = /^type$|shard|router|ingress|expos|zone|network|visib|internal|external|public|private/i

function mayBeSharded({ object: a }: Entry, { object: b }: Entry): boolean {
  return [...a.labels.keys(), ...b.labels.keys()].some(
    key => SHARD_LABEL.test(key) && a.labels.get(key) !== b.labels.get(key),
  )
}

/**
 * True if every router that may take one of the two takes both and `refuses` one. False if no router does.
 * Undefined for all between: a Route that one router refuses may well be meant for another.
 */
function isRefused(
  mine: Entry,
  theirs: Entry,
  refuses: (router: Router | undefined) => boolean | undefined,
  cluster: ClusterView,
): boolean | undefined {
  const isWildcard = mine.host.startsWith('*')
  const routers = routersOf(cluster)
  if (routers.length === 0)
    return allHold([refuses(undefined), isWildcard || mayBeSharded(mine, theirs) ? undefined : true])
  const verdicts = concat(routers, router => {
    const taken = [mine, theirs].map(({ object }) => takes(router, object, cluster))
    if (taken.every(isTaken => isTaken === false)) return NONE
    return [allHold([...taken, refuses(router), !isWildcard || router.allowsWildcards])]
  })
  if (verdicts.every(verdict => verdict === false)) return false
  return verdicts.every(verdict => verdict) || undefined
}

/** A solver is gone within minutes, and a Route made from an Ingress can be mended only in that Ingress. */
function isLenient({ object, bound, path }: Entry): boolean {
  return isChallengePath(path) || bound?.certain === false || (object.kind === 'Route' && object.madeFrom !== undefined)
}

function clashOf(mine: Entry, theirs: Entry, isSure: boolean, outcome: string, fix?: string): Clash {
  const holdsNothing = theirs.object.kind === 'Route' && theirs.object.isRefused
  const isDenied = isSure && !holdsNothing && !isLenient(mine) && !isLenient(theirs)
  const winner = mine.object === theirs.object ? 'either' : compareAge(mine, theirs) < 0 ? 'mine' : 'theirs'
  return { type: 'duplicate', severity: isDenied ? 'deny' : 'warn', winner, outcome, ...(fix && { fix }) }
}

const REFUSED = 'refuses the newer as HostAlreadyClaimed'

function destinationOf({ object, backends, tls }: Entry): string {
  return [object.namespace, tls?.termination, tls?.insecure, ...backends.map(describeBackend)].join()
}

export interface Dispute extends Clash {
  /** They clash whatever their paths. */
  readonly isOfWholeHost: boolean
}

function overOwnership(mine: Entry, theirs: Entry, isSure: boolean): Dispute {
  const outcome = isSure
    ? `The router gives a host to one namespace, and ${REFUSED}, on any path.`
    : `A router that takes both ${REFUSED}, on any path, unless it lets namespaces share hosts.`
  const fix =
    'Use another host, or ask for routeAdmission.namespaceOwnership InterNamespaceAllowed on the IngressController.'
  return { ...clashOf(mine, theirs, isSure, outcome, fix), isOfWholeHost: true }
}

function overRequests(mine: Entry, theirs: Entry, cluster: ClusterView): Dispute | undefined {
  const isOfWholeHost = mine.path !== theirs.path && excludeEachOther(mine, theirs)
  if (!isOfWholeHost && matchedPath(mine) !== matchedPath(theirs)) return undefined
  const refused = isRefused(mine, theirs, () => true, cluster)
  if (refused === false) return undefined
  const router = refused ? 'The router' : 'A router that takes both'
  if (isOfWholeHost) {
    const outcome = `Passthrough takes all TLS of a host. ${router} ${REFUSED}.`
    const fix = 'Use another host, or end TLS at the router for both, with edge or reencrypt.'
    return { ...clashOf(mine, theirs, refused === true, outcome, fix), isOfWholeHost }
  }
  const isAlike = destinationOf(mine) === destinationOf(theirs)
  if (mine.path === theirs.path)
    return { ...clashOf(mine, theirs, refused === true && !isAlike, `${router} ${REFUSED}.`), isOfWholeHost }
  // One may serve plain requests, and the other TLS.
  if (isAlike || Boolean(mine.tls) !== Boolean(theirs.tls)) return undefined
  const outcome = `${router} admits both, but no path and "/" match the same requests, so one gets none.`
  return { type: 'duplicate', severity: 'warn', winner: 'either', outcome, isOfWholeHost }
}

/** For two entries of one host. */
export function disputeOf(mine: Entry, theirs: Entry, cluster: ClusterView): Dispute | undefined {
  const direct = overRequests(mine, theirs, cluster)
  const isOwned =
    mine.object.namespace !== theirs.object.namespace && isRefused(mine, theirs, router => router?.isStrict, cluster)
  if (isOwned === false) return direct
  if (hadHostFirst(mine, theirs, cluster)) return isOwned ? undefined : direct
  const owned = overOwnership(mine, theirs, isOwned === true)
  // Sharing the host would not mend a direct clash, so that is the one to name.
  return direct?.severity === 'deny' || direct?.severity === owned.severity ? direct : owned
}
