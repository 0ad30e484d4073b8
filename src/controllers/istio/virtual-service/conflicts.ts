import type { BoundIngress, RouteClaim } from '../../../model/controller.js'
import type { Fault, Winner } from '../../../model/finding.js'
import type { Reviewed } from '../../../model/resource.js'
import type { ClusterView } from '../../../model/view.js'
import { claimsInClass } from '../../../rules/routes/claims.js'
import { HAND_OVER } from '../../../toolkit/ownership.js'
import { isChallengePath } from '../../../toolkit/routing/bound.js'
import { withoutFinalSlash } from '../../../toolkit/routing/requests.js'
import { concat, distinct, distinctBy, groupBy, mapDefined, NONE } from '../../../util/collections.js'
import { perView } from '../../../util/memo.js'
import { claims } from '../claims.js'
import { CONTROLLER, CONTROLLER_ID, STOCK_CLASS, usesStockGateway } from '../installation.js'
import { gatewaysByHost, patternsByGateway, servicesByHost } from './lookups.js'
import { Covers, describeMatch, isCatchAll, keyOfMatch, pathKey } from './matches.js'
import { areForOtherRevisions, selectorText, selectsStockProxy, shareProxy } from './proxies.js'
import type { Match, VirtualService } from './records.js'
import { backendsOf } from './route-set.js'
import { compareSeats, isExportedTo, matchesOn, seatsOf, tableOf, type Seat } from './seats.js'

/** Where the routes of two objects meet in one routing table. */

export interface Conflict {
  /** `shadow`: one takes all of the other's requests, and more. */
  readonly type: 'duplicate' | 'shadow'
  readonly fault: Fault
}

interface Side {
  readonly object: Reviewed
  readonly field: string
}

/** The seats that route requests. A server that redirects does so only behind a load balancer that ends TLS. */
const liveSeatsOf = perView((object: VirtualService, cluster: ClusterView): ReadonlyMap<string, readonly Seat[]> => {
  const seats = seatsOf(object, cluster)
  const secure = new Set(mapDefined(seats, ({ server, host }) => (server.protocol === 'https' ? host : undefined)))
  const routing = seats.filter(({ server, host }) => !server.redirects || !secure.has(host))
  // Of several seats in one table the first decides, unless the matches differ by Gateway.
  const isAlike = object.spec.matches.every(({ gateways }) => gateways.length === 0)
  return groupBy(
    distinctBy(routing, seat => (isAlike ? `${selectorText(seat.gateway)} ${tableOf(seat)} ${seat.host}` : seat)),
    ({ host }) => host,
  )
})

function servicesOn(host: string, cluster: ClusterView): VirtualService[] {
  const narrowed = concat(cluster.lookup(gatewaysByHost, host), ({ key }) => cluster.lookup(patternsByGateway, key))
  return distinct([...cluster.lookup(servicesByHost, host), ...narrowed])
}

function isSure({ object, gateway, server }: Seat, cluster: ClusterView): boolean {
  return !server.redirects && isExportedTo(object, gateway, cluster) === true
}

export function handOverFix(avoid: string, { namespace }: Reviewed, other: Reviewed): string {
  const move = other.namespace === namespace ? 'To swap or to rename, first' : 'To move it here, ask its owners to'
  return `${avoid} ${move} annotate ${other.key} with ${HAND_OVER}: ${namespace}.`
}

const OUTCOMES: Record<Winner, string> = {
  mine: 'Istio tries this one first, so it takes these requests.',
  theirs: 'Istio tries that one first, so this one gets none of these requests.',
  either: 'Only one of them gets these requests.',
  neither: '',
}

function duplicate(
  mine: Side,
  theirs: Side,
  seat: Seat,
  match: Match,
  winner: Winner,
  isCertain: boolean,
  isMild: boolean,
): Conflict {
  const other = theirs.object
  const avoid = `Use another host or match${other.namespace === mine.object.namespace ? `, or remove it from ${other.key}` : ''}.`
  // Refusing a solver or its site would stop a certificate from renewing.
  const isDenied = isCertain && !isMild && !match.entry.delegate && !isChallengePath(match.path.value)
  const fault: Fault = {
    subject: `istio ${seat.host} ${keyOfMatch(match)}`,
    field: mine.field,
    severity: isDenied ? 'deny' : 'warn',
    other,
    otherField: theirs.field,
    winner,
    message: `${describeMatch(seat.host, match)} is also claimed by ${other.kind} ${other.key}, ${isCertain ? 'on' : 'if both are served on'} port ${seat.server.port} of one Istio gateway. ${OUTCOMES[winner]}`,
    fix: isDenied ? handOverFix(avoid, mine.object, other) : avoid,
  }
  return { type: 'duplicate', fault }
}

/** No request goes elsewhere, or a denial would stall an operator that takes over a team's own route. */
function isMild(a: Seat, mine: Match, b: Seat, theirs: Match): boolean {
  const target = ({ entry }: Match): string =>
    JSON.stringify([
      entry.destinations.map(({ host, port, subset }) => [host, port, subset]),
      entry.status,
      entry.redirect,
    ])
  // Argo Rollouts puts such a match on top of the team's VirtualService for the length of a rollout.
  const isByHeaderAlone = mine.path.value === '/' && mine.conditions.length > 0
  const isOperators =
    a.object.namespace === b.object.namespace && (a.object.isDerived || b.object.isDerived || isByHeaderAlone)
  return isOperators || theirs.entry.delegate !== undefined || target(mine) === target(theirs)
}

function shadow(
  seat: Seat,
  rival: Seat,
  wide: Match,
  narrow: Match,
  isMineWide: boolean,
  isOrdered: boolean,
): Conflict {
  const [mine, theirs, other] = isMineWide ? [wide, narrow, rival.object] : [narrow, wide, rival.object]
  const [own, others] = [
    describeMatch(seat.host, mine),
    `${describeMatch(seat.host, theirs)} of VirtualService ${other.key}`,
  ]
  const when = isOrdered ? 'as Istio tries it first' : 'if it is created first'
  const fault: Fault = {
    subject: `istio ${seat.host} ${keyOfMatch(narrow)}`,
    field: mine.field,
    other,
    otherField: theirs.field,
    winner: !isOrdered ? 'either' : isMineWide ? 'mine' : 'theirs',
    message: isMineWide
      ? `${own} takes all requests for ${others}, ${when}.`
      : `${own} gets no requests: ${others} takes them, ${when}.`,
    fix: 'Narrow the wider match, or put both in one VirtualService with the narrower first.',
  }
  return { type: 'shadow', fault }
}

function* between(seat: Seat, mine: readonly Match[], rival: Seat, isCertain: boolean): Iterable<Conflict> {
  const theirs = matchesOn(rival, rival.object.spec.matches)
  const order = compareSeats(seat, rival)
  const winner = order === 0 ? 'either' : order < 0 ? 'mine' : 'theirs'
  const byKey = groupBy(theirs, keyOfMatch)
  for (const match of mine) {
    const [same] = byKey.get(keyOfMatch(match)) ?? []
    // Roots that hand everything to their delegates split a host between them.
    if (!same || (isCatchAll(match) && (match.entry.delegate ?? same.entry.delegate))) continue
    const [own, other] = [
      { object: seat.object, field: match.field },
      { object: rival.object, field: same.field },
    ]
    yield duplicate(own, other, seat, match, winner, isCertain, isMild(seat, match, rival, same))
  }
  for (const isMineWide of isCertain ? [true, false] : NONE) {
    if (order !== 0 && isMineWide !== order < 0) continue
    const covers = new Covers((isMineWide ? mine : theirs).filter(match => !isCatchAll(match)))
    for (const narrow of isMineWide ? theirs : mine) {
      const [wide] = covers.of(narrow)
      if (wide && keyOfMatch(wide) !== keyOfMatch(narrow))
        yield shadow(seat, rival, wide, narrow, isMineWide, order !== 0)
    }
  }
}

/** Of an Ingress's claim, in the terms of `keyOfMatch`. */
export function keyOfClaim({ key, host }: RouteClaim): string {
  const [, kind, path = ''] = /^ (\w+) (.*)$/s.exec(key.slice(host.length)) ?? []
  return kind === 'exact' ? pathKey('exact', path) : pathKey('characters', path || '/')
}

/** Istio gives an Ingress a plain server on port 80, which comes before those of all Gateways. */
function againstIngress(
  seat: Seat,
  match: Match,
  claim: RouteClaim,
  isMine: boolean,
  cluster: ClusterView,
): Conflict | undefined {
  const { object, gateway, server } = seat
  const [selects, isStock] = [selectsStockProxy(gateway, cluster), usesStockGateway(cluster)]
  if (server.port !== 80 || server.bind || server.protocol !== 'http' || !selects || isStock === false) return undefined
  const { ingress, certain } = claim.owner
  const isCertain = selects === 'surely' && isStock === true && certain && isSure(seat, cluster)
  const [backend, more] = backendsOf(match, object, cluster)
  const isAlike =
    !more &&
    claim.backend?.type === 'service' &&
    backend?.name === claim.backend.name &&
    (backend.namespace ?? object.namespace) === ingress.namespace
  const isMild = isAlike || (object.isDerived && object.namespace === ingress.namespace)
  const [own, other] = [
    { object, field: match.field },
    { object: ingress, field: claim.field },
  ]
  return isMine
    ? duplicate(own, other, seat, match, 'theirs', isCertain, isMild)
    : duplicate(other, own, seat, match, 'mine', isCertain, isMild)
}

function claimsLike({ host }: Seat, match: Match, classes: readonly string[], cluster: ClusterView): RouteClaim[] {
  const { type, value } = match.path
  const path = type === 'exact' ? `exact ${value}` : `segments ${isCatchAll(match) ? '' : withoutFinalSlash(value)}`
  return concat(classes, name =>
    claimsInClass(CONTROLLER_ID, name, `${host === '*' ? '' : host} ${path}`, cluster),
  ).filter(claim => keyOfClaim(claim) === keyOfMatch(match))
}

export const conflictsOf = perView((object: VirtualService, cluster: ClusterView): readonly Conflict[] => {
  const conflicts: Conflict[] = []
  const owned = [...cluster.ingressClasses()].filter(({ controller }) => controller === CONTROLLER)
  const classes = distinct([STOCK_CLASS, '', ...owned.map(({ name }) => name)])
  for (const [host, seats] of liveSeatsOf(object, cluster)) {
    const rivals = servicesOn(host, cluster).filter(other => !areForOtherRevisions(object, other))
    const theirs = groupBy(
      concat(rivals, other => liveSeatsOf(other, cluster).get(host) ?? NONE),
      tableOf,
    )
    for (const seat of seats) {
      const mine = matchesOn(seat, object.spec.matches)
      for (const rival of theirs.get(tableOf(seat)) ?? NONE) {
        const shared = shareProxy(seat.gateway, rival.gateway, cluster)
        if (shared)
          conflicts.push(
            ...between(seat, mine, rival, shared === 'surely' && isSure(seat, cluster) && isSure(rival, cluster)),
          )
      }
      for (const match of mine)
        conflicts.push(
          ...mapDefined(claimsLike(seat, match, classes, cluster), claim =>
            againstIngress(seat, match, claim, true, cluster),
          ),
        )
    }
  }
  return conflicts
})

export function* conflictsOfIngress(bound: BoundIngress, cluster: ClusterView): Iterable<Conflict> {
  for (const [written, own] of groupBy(claims(bound), ({ host }) => host)) {
    const host = written || '*'
    const byKey = groupBy(own, keyOfClaim)
    for (const seat of concat(servicesOn(host, cluster), other => liveSeatsOf(other, cluster).get(host) ?? NONE))
      for (const match of matchesOn(seat, seat.object.spec.matches))
        yield* mapDefined(byKey.get(keyOfMatch(match))?.slice(0, 1) ?? NONE, claim =>
          againstIngress(seat, match, claim, false, cluster),
        )
  }
}
