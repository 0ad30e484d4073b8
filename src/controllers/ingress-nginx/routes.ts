import { pathClaim, sameDestination } from '../../model/bound.js'
import type { BoundIngress, Clash, RouteClaim } from '../../model/controller.js'
import { Tally } from '../../model/indexes.js'
import type { Ingress } from '../../model/resources.js'
import type { ClusterView } from '../../model/view.js'
import { forcesRegex, isCanary } from './settings.js'

const FROZEN = 'nginx refuses the duplicate location, so no Ingress of this controller can reload.'
const CATCH_ALL_FIELD = 'spec.defaultBackend'

function regexHostsOf({ ingress }: BoundIngress): Set<string> {
  if (isCanary(ingress)) return new Set()
  return new Set(ingress.paths.filter(({ path }) => forcesRegex(ingress, path)).map(({ host }) => host))
}

export const regexHosts = new Tally<BoundIngress>('ingress-nginx hosts in regex mode', {
  ingress: bound =>
    bound.controller.id === 'ingress-nginx'
      ? [...regexHostsOf(bound)].map(host => [`${bound.className} ${host}`, 'regex', bound])
      : [],
})

function inRegexMode({ owner, host }: RouteClaim, cluster: ClusterView): boolean {
  return regexHostsOf(owner).has(host) || cluster.tally(regexHosts, `${owner.className} ${host}`).length > 0
}

/** ImplementationSpecific is read as Prefix, and a Prefix location always ends in a slash. */
function locationKey(host: string, path: string, exact: boolean): string {
  return exact ? `${host} = ${path}` : `${host} ${path.endsWith('/') ? path : `${path}/`}`
}

export function* claims(bound: BoundIngress): Iterable<RouteClaim> {
  const { paths, spec } = bound.ingress
  for (const path of paths) {
    if (path.backend.type !== 'service') continue
    yield pathClaim(bound, path, locationKey(path.host, path.path, path.pathType === 'Exact'))
  }
  const backend = spec.defaultBackend
  if (spec.rules.length === 0 && backend?.type === 'service') {
    yield { key: locationKey('', '/', false), owner: bound, host: '', path: '/', backend, field: CATCH_ALL_FIELD }
  }
}

function servedFirst(a: Ingress, b: Ingress): boolean {
  return a.createdAt === b.createdAt ? a.key > b.key : a.createdAt < b.createdAt
}

/** A second Exact location is added, not dropped, once a Prefix location has its text; `/` always has one. */
function repeatsExactLocation(mine: RouteClaim): boolean {
  return mine.path === '/' && mine.key === locationKey(mine.host, '/', true)
}

function canaryClash(mine: RouteClaim, theirs: RouteClaim): Clash | undefined {
  const [own, other] = [mine.owner.ingress, theirs.owner.ingress]
  if (!isCanary(own) || isCanary(other) || own.namespace === other.namespace || mine.path !== theirs.path)
    return undefined
  return {
    type: 'takeover',
    severity: 'warn',
    winner: 'either',
    outcome: 'As its canary, this Ingress takes a share of its traffic.',
  }
}

function loserOutcome(mine: RouteClaim, theirs: RouteClaim): string {
  const [own, other] = [mine.owner.ingress, theirs.owner.ingress]
  const catchAll = [mine, theirs].filter(({ field }) => field === CATCH_ALL_FIELD)
  if (catchAll.length === 1) {
    const loser = catchAll[0] === mine ? other.key : 'this Ingress'
    return `An Ingress with only a defaultBackend comes first, so ${loser} gets none of that traffic.`
  }
  return servedFirst(own, other)
    ? `ingress-nginx serves the older Ingress, so this one takes the traffic from ${other.key}.`
    : 'ingress-nginx serves the older Ingress, so this one gets none of that traffic.'
}

export function clash(mine: RouteClaim, theirs: RouteClaim, cluster: ClusterView): Clash | undefined {
  if (isCanary(mine.owner.ingress) || isCanary(theirs.owner.ingress)) return canaryClash(mine, theirs)
  const oneLocationTwice = mine.path !== theirs.path || repeatsExactLocation(mine)
  if (oneLocationTwice && !inRegexMode(mine, cluster))
    return { type: 'duplicate', severity: 'deny', winner: 'neither', outcome: FROZEN }
  if (mine.path !== theirs.path) return undefined
  if (mine.owner !== theirs.owner)
    return {
      type: 'duplicate',
      severity: 'deny',
      winner: servedFirst(mine.owner.ingress, theirs.owner.ingress) ? 'mine' : 'theirs',
      outcome: loserOutcome(mine, theirs),
    }
  if (sameDestination(mine, theirs)) return undefined
  return {
    type: 'duplicate',
    severity: 'warn',
    winner: 'theirs',
    outcome: 'The first entry wins, so this backend gets no traffic.',
  }
}
