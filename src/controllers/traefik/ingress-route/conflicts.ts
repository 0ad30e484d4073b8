import { isDeepStrictEqual } from 'node:util'
import type { BoundIngress } from '../../../model/controller.js'
import type { Fault } from '../../../model/finding.js'
import type { RuleExtension } from '../../../model/rule.js'
import type { ClusterView } from '../../../model/view.js'
import { ingressesByHost } from '../../../rules/protocols/neighbours.js'
import { HAND_OVER } from '../../../toolkit/ownership.js'
import { isChallengePath } from '../../../toolkit/routing/bound.js'
import { describeRoute } from '../../../toolkit/routing/hosts.js'
import { REDRAWN } from '../../../toolkit/shared/traefik-routers.js'
import { concat, groupBy, mapDefined, NONE } from '../../../util/collections.js'
import { perView } from '../../../util/memo.js'
import { clip, printable } from '../../../util/text.js'
import { barredReferences } from '../annotations/cross-provider.js'
import { setupsServing, type Setup } from '../installation/setup.js'
import { CONTROLLER_ID, STOCK_CLASS } from '../names.js'
import { meet } from '../routing/meeting.js'
import { claimsOfIngress, claimsOfRoute, ingressLocks, routeClaimsByHost, routeLocks, type Claim } from './claims.js'
import { ingressRouteKinds } from './kinds.js'
import type { Entry, IngressRoute } from './records.js'
import { entryRoutersOf } from './routers.js'
import { classOf, isDropped, isSeen, setupsTaking, traefiksIn } from './serving.js'

// Every tie between objects is looked for. The search for what only warns has these bounds.
const MOST_CLAIMS_COMPARED = 100
const MOST_RIVALS_COMPARED = 200
const MOST_CONDITIONS = 5
const MOST_REPEATS = 5

interface Conflict extends Fault {
  readonly rule: 'duplicate-route' | 'route-takeover'
}

function covers(wide: Claim, narrow: Claim): boolean {
  const { matcher, path, conditions } = wide
  const isPrefix =
    matcher === 'PathPrefix' && (path === '/' || (narrow.matcher !== 'PathRegexp' && narrow.path.startsWith(path)))
  const takesPath = isPrefix || (matcher === narrow.matcher && path === narrow.path)
  return takesPath && conditions.length <= MOST_CONDITIONS && conditions.every(one => narrow.conditions.includes(one))
}

const loadedOn = perView((source: Claim['source'], cluster: ClusterView): readonly Setup[] =>
  'bound' in source
    ? setupsServing([source.bound], cluster).filter(setup => barredReferences(source.bound.ingress, setup).length === 0)
    : setupsTaking(source.route, cluster).filter(setup => !isDropped(source.route, source.router, setup)),
)

function classNameOf({ source }: Claim, { installation }: Setup): string {
  return 'bound' in source ? source.bound.className : classOf(source.route, installation)
}

/** Whether an installation that may serve each of them serves both. Undefined where that cannot be told. */
function servesBoth(a: Claim, b: Claim, setup: Setup, cluster: ClusterView): boolean | undefined {
  const [bound] = mapDefined([a, b], ({ source }) => ('bound' in source ? source.bound : undefined))
  if (isSeen(setup)) return !bound || bound.certain || undefined
  const [own, other] = [classNameOf(a, setup), classNameOf(b, setup)]
  // Each provider has a class of its own, so an Ingress's class says little.
  if ((own || STOCK_CLASS) !== (other || STOCK_CLASS)) return bound && setup.installation ? undefined : false
  return (!bound && own === other && (a.object === b.object || traefiksIn(cluster).length < 2)) || undefined
}

function describe({ host, path, conditions }: Claim): string {
  return printable(
    describeRoute({ host: clip(host, 100), path }) +
      (conditions.length > 0 ? ` with ${clip(conditions.join(' && '), 60)}` : ''),
  )
}

function doesTheSame(a: Entry, b: Entry): boolean {
  const effectOf = ({ services, middlewares }: Entry): object[] =>
    [...services, ...middlewares].map(one => ({ ...one, field: '' }))
  return isDeepStrictEqual(effectOf(a), effectOf(b))
}

function judge(mine: Claim, theirs: Claim, setup: Setup, cluster: ClusterView): Conflict | undefined {
  const [together, meeting] = [servesBoth(mine, theirs, setup, cluster), meet(mine.listening, theirs.listening, setup)]
  if (together === false || meeting === 'never') return undefined
  const [own, rival] = [mine.priority(setup), theirs.priority(setup)]
  const { namespace } = mine.object
  const { object: other, field: otherField } = theirs
  const name = `${other.kind} ${other.key}`
  const isNeighbour = other.namespace === namespace
  const isSame = mine.key === theirs.key
  const winner = own === rival ? 'either' : own > rival ? 'mine' : 'theirs'
  const unless = !together
    ? ' That holds if one Traefik serves both.'
    : meeting === 'perhaps'
      ? ' That holds on an entry point that they share.'
      : ''
  const common = { field: mine.field, other, otherField, winner } as const

  if (isSame && own === rival) {
    const isCertain = !unless && !isChallengePath(mine.path)
    if (other === mine.object) {
      const message = `${describe(mine)} repeats ${otherField} of this IngressRoute, at the same priority. ${REDRAWN}`
      const fix = 'Remove it from one of the two, or give one a higher priority.'
      return {
        rule: 'duplicate-route',
        subject: `${mine.key} twice`,
        field: mine.field,
        severity: isCertain ? 'deny' : 'warn',
        message,
        fix,
      }
    }
    const outcome =
      other.kind === mine.object.kind ? REDRAWN : 'Only one gets the requests, and a reload can change which.'
    const handOver = isCertain ? ` To move it here, have ${other.key} annotated with ${HAND_OVER}: ${namespace}.` : ''
    return {
      ...common,
      rule: 'duplicate-route',
      subject: mine.key,
      severity: isCertain ? 'deny' : 'warn',
      message: `${describe(mine)} is also claimed by ${name}, at the same priority. ${outcome}${unless}`,
      fix: `Use another host or path${isNeighbour ? `, or remove the route from ${name}` : ''}.${handOver}`,
    }
  }

  // Within a namespace, a priority says which is meant to win.
  if (isNeighbour && (!isSame || mine.hasOwnPriority || theirs.hasOwnPriority || other === mine.object))
    return undefined
  const takes = own >= rival && covers(mine, theirs)
  if (!takes && !(rival >= own && covers(theirs, mine))) return undefined
  const lost = takes ? theirs : mine
  const by = `${mine.hasOwnPriority || theirs.hasOwnPriority ? 'By priority' : 'By the length of the rules'}, ${own} against ${rival}`
  const verb = own === rival ? 'may take' : 'takes'
  return {
    ...common,
    rule: isNeighbour ? 'duplicate-route' : 'route-takeover',
    subject: lost.key,
    severity: 'warn',
    message: `${by}, ${takes ? `this route ${verb} ${describe(lost)} from ${name}` : `${name} ${verb} ${describe(lost)} from this route`}.${unless}`,
    fix: isNeighbour
      ? 'Remove one of the two, or set a priority on the one that should win.'
      : `Use another host or path, or agree on priorities with the owners of ${other.key}.`,
  }
}

function conflictsBetween(mine: Claim, theirs: Claim, cluster: ClusterView): Conflict[] {
  const [own, other] = [mine.source, theirs.source]
  if ('route' in own && 'route' in other) {
    const [a, b] = [own.router.entry, other.router.entry]
    // Of one name in both API groups, Traefik reads one.
    const isTwin = own.route !== other.route && own.route.key === other.route.key
    if (isTwin || (own.route === other.route && (a.match === b.match || doesTheSame(a, b)))) return []
  }
  return mapDefined(loadedOn(own, cluster), setup =>
    loadedOn(other, cluster).some(({ installation }) => installation === setup.installation)
      ? judge(mine, theirs, setup, cluster)
      : undefined,
  )
}

function conflictsAmong(
  claims: readonly Claim[],
  rivalsOn: (host: string) => Claim[],
  cluster: ClusterView,
): Conflict[] {
  const rankOf = (claim: Claim): string => `${claim.key} ${claim.priority({})}`
  let compared = 0
  return concat(
    groupBy(claims, ({ host }) => host),
    ([host, own]) => {
      const rivals = rivalsOn(host)
      const tied = groupBy(rivals, rankOf)
      return concat(groupBy(own, rankOf), ([rank, repeats]) =>
        concat(repeats.slice(0, MOST_REPEATS).entries(), ([position, mine]) => {
          const isCompared = rivals.length > 0 && compared++ < MOST_CLAIMS_COMPARED
          const overlapping = (isCompared ? rivals.slice(0, MOST_RIVALS_COMPARED) : NONE).filter(
            theirs => theirs.key === mine.key || covers(mine, theirs) || covers(theirs, mine),
          )
          const earlier = 'route' in mine.source ? repeats.slice(0, position) : NONE
          const all = new Set([...(tied.get(rank) ?? NONE), ...overlapping, ...earlier])
          return concat(all, theirs => conflictsBetween(mine, theirs, cluster))
        }),
      )
    },
  )
}

/** A router is named after its rule, so the last entry with one text replaces the others. */
function replacedEntries(route: IngressRoute): Conflict[] {
  const byText = groupBy(
    entryRoutersOf(route)
      .filter(({ tree }) => tree)
      .map(({ entry }) => entry),
    ({ match }) => match,
  )
  return mapDefined(byText.values(), entries => {
    const last = entries.at(-1)
    const lost = last && entries.find(entry => !doesTheSame(entry, last))
    return (
      lost && {
        rule: 'duplicate-route',
        subject: `${last.match} twice`,
        field: `${last.field}.match`,
        message: `${last.field} has the same match as ${lost.field}. Traefik keeps only the last of them, whatever their priorities.`,
        fix: 'Remove one of the two entries, or list the Services of both in one.',
      }
    )
  })
}

const ofRoute = perView((route: IngressRoute, cluster: ClusterView): readonly Conflict[] => {
  const hosts = new Set(claimsOfRoute(route).map(({ host }) => host))
  const ingresses = new Set(concat(hosts, host => cluster.lookup(ingressesByHost, host)))
  const ofIngresses = groupBy(
    concat(ingresses, bound => claimsOfIngress(bound, host => hosts.has(host))),
    ({ host }) => host,
  )
  const rivalsOn = (host: string): Claim[] => [
    ...cluster.lookup(routeClaimsByHost, host),
    ...(ofIngresses.get(host) ?? NONE),
  ]
  return [...replacedEntries(route), ...conflictsAmong(claimsOfRoute(route), rivalsOn, cluster)]
})

const ofIngress = perView((bound: BoundIngress, cluster: ClusterView): readonly Conflict[] => {
  const claims = claimsOfIngress(bound, host => cluster.size(routeClaimsByHost, host) > 0)
  return claims.length === 0 ? NONE : conflictsAmong(claims, host => cluster.lookup(routeClaimsByHost, host), cluster)
})

function sharesHostWithRoute({ controller, ingress }: BoundIngress, cluster: ClusterView): boolean {
  return controller.id === CONTROLLER_ID && ingress.paths.some(({ host }) => cluster.size(routeClaimsByHost, host) > 0)
}

export const conflictExtensions: RuleExtension[] = [
  ...['duplicate-route', 'route-takeover'].map((id): RuleExtension => ({
    id,
    wakesOn: { ingress: [sharesHostWithRoute] },
    traefikIngressRoute: (route, cluster) => ofRoute(route, cluster).filter(({ rule }) => rule === id),
    ingress: (bound, cluster) => ofIngress(bound, cluster).filter(({ rule }) => rule === id),
  })),
  { id: 'duplicate-route', locks: { traefikIngressRoute: routeLocks } },
  ...ingressRouteKinds.map(({ id }) => ({ id: 'duplicate-route', locks: { ingress: ingressLocks }, locksAgainst: id })),
]
