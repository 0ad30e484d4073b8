import { routesOfIngress } from '../../kinds/ingress/routes.js'
import type { BoundIngress, Controller } from '../../model/controller.js'
import type { Controls, Protection } from '../../model/controls.js'
import type { Certificate, RouteHops } from '../../model/hops.js'
import type { Subject } from '../../model/kind.js'
import type { AnyMatch, HttpRequest, Interception, RequestMatches } from '../../model/request.js'
import type { Reviewed } from '../../model/resource.js'
import type { Route, RouteSet } from '../../model/route.js'
import { contentOf, otherAnnotations } from '../../toolkit/hops/controls.js'
import { linkOf } from '../../toolkit/hops/links.js'
import { hopsOf } from '../../toolkit/hops/request-path.js'
import { describeBackend } from '../../toolkit/routing/bound.js'
import { matchersOf } from '../../toolkit/routing/matchers.js'
import { usualPort } from '../../toolkit/routing/outcomes.js'
import { hostMatches } from '../../toolkit/routing/requests.js'
import { concat, distinct, mapDefined, NONE } from '../../util/collections.js'
import { perRecord } from '../../util/memo.js'
import { compareText } from '../../util/text.js'
import { ByHost, hostsOf } from '../deletion/hosts.js'
import { unclaimedIn } from '../deletion/ingress-probes.js'
import { routeSetOf } from '../deletion/route-probes.js'
import { exposureOfRoutes, type Exposure } from '../exposure.js'
import { faultStoppingAll } from '../ingress-cause.js'
import { asRouteMatch, matchIn, type Table } from '../tables.js'
import { destinationOfBackend, destinationOfOutcome, sharesByWeight } from './destinations.js'
import {
  unserved,
  type Balancer,
  type Contender,
  type Endpoint,
  type Handling,
  type Share,
  type Site,
} from './handling.js'
import type { Side } from './side.js'

/** A controller's routing table, with its Ingresses and its own kinds. */

interface Member extends Site {
  readonly bound?: BoundIngress | undefined
}

function endpointsOf({ entrances }: RouteHops): Endpoint[] {
  return mapDefined(entrances, ({ port: { port }, listener, balancer }) =>
    listener && port !== usualPort('http') && port !== usualPort('https')
      ? { scheme: listener.tls || balancer?.endsTls ? ('https' as const) : ('http' as const), port }
      : undefined,
  )
}

function memberOf(subject: Subject, set: RouteSet, bound: BoundIngress | undefined, { cluster }: Side): Member {
  const exposure = perRecord((): [Exposure] => [exposureOfRoutes(subject, set, cluster)])
  return {
    set,
    bound,
    hosts: hostsOf(set, cluster),
    matchers: () => matchersOf(set, cluster),
    needs: route => route.needs ?? bound?.controller.routing.needs?.(bound, route) ?? NONE,
    endpoints: () => bound?.controller.routing.endpoints?.(bound) ?? endpointsOf(hopsOf(set, cluster)),
    exposure: () => exposure(set)[0],
  }
}

function sharesOf(match: AnyMatch, { unbackedStatus }: Routing, side: Side): Share[] {
  const { set, backends, shares, answer } = asRouteMatch(match)
  if (answer && 'status' in answer) return [{ percent: 100, to: destinationOfOutcome(answer) }]
  const parts = shares ?? backends.map(backend => ({ backend, weight: 1 }))
  const found = sharesByWeight(
    parts.map(({ backend, weight }) => ({ weight, to: destinationOfBackend(set, backend, side, unbackedStatus) })),
  )
  const what = 'bound' in match ? describeBackend(match.backend) : 'no Service'
  return found.length > 0 ? found : [{ percent: 100, to: { type: 'other', what } }]
}

/** A load balancer that takes only some sources protects every route behind it. */
function sourceRangesOf({ entrances }: RouteHops, { port }: HttpRequest): Protection[] {
  const services = distinct(entrances.filter(found => found.port.port === port).map(({ service }) => service))
  const lists = services.map(({ spec }) => spec.loadBalancerSourceRanges)
  const [first] = services
  if (!first || lists.some(({ length }) => length === 0)) return []
  const because = `Service ${first.key} has loadBalancerSourceRanges`
  return [{ type: 'allow-list', ranges: lists.flat(), because, field: 'spec' }]
}

const BOOKKEEPING =
  /^(kubernetes\.io\/ingress\.class$|([\w-]+\.)*(kubectl\.kubernetes\.io|helm\.sh|argoproj\.io|fluxcd\.io|cert-manager\.io|external-dns\.alpha\.kubernetes\.io)\/|ingress-guard\/)/

/** Of a controller that is not known, any annotation may matter. */
function controlsOf(set: RouteSet, hops: RouteHops, route: Route, request: HttpRequest): Controls {
  const { protections, ...rest } = hops.controls?.(route, { request }) ?? {
    protections: NONE,
    limits: {},
    unmodelled: otherAnnotations(set.object, [''], { modelled: BOOKKEEPING }),
  }
  return { ...rest, protections: [...protections, ...sourceRangesOf(hops, request)] }
}

function routeOf({ routes }: RouteSet, field: string, { host }: HttpRequest): Route | undefined {
  const same = routes.filter(route => route.field === field)
  return (
    same.find(route => hostMatches(route.host, host, 'any')) ??
    same[0] ??
    routes.find(route => field.startsWith(route.field) || route.field.startsWith(field))
  )
}

/** What the Ingress API says of `spec.tls`, for a controller that is not known. */
function prescribedCertificate(ingresses: readonly BoundIngress[], host: string): Certificate {
  const reason = { because: 'the Ingress API prescribes it', field: 'spec.tls' }
  const entries = concat(ingresses, ({ ingress: { namespace, spec } }) =>
    spec.tls.map(found => ({ ...found, namespace })),
  ).toSorted((a, b) => compareText(`${a.namespace}/${a.secretName ?? ''}`, `${b.namespace}/${b.secretName ?? ''}`))
  const entry =
    entries.find(({ hosts }) => hosts.includes(host)) ??
    entries.find(({ hosts }) => hosts.some(name => hostMatches(name, host, 'one-label'))) ??
    entries.find(({ hosts }) => hosts.length === 0)
  if (!entry) return { ...reason, type: 'default', isSelfSigned: undefined }
  return entry.secretName
    ? { ...reason, type: 'secret', namespace: entry.namespace, name: entry.secretName }
    : { ...reason, type: 'elsewhere' }
}

type Routing = RequestMatches<AnyMatch>
type Doubt = Pick<Handling, 'doubts' | 'isBackendSure' | 'contenders'>
type Way = Omit<Handling, 'shares' | 'matched' | 'doubts'>

function wayOf(match: AnyMatch, request: HttpRequest, members: ReadonlyMap<Reviewed, Member>, side: Side): Way {
  const { set, field, backends } = asRouteMatch(match)
  const hops = hopsOf(set, side.cluster)
  const route = routeOf(set, field, request)
  const [backend] = backends
  return {
    taker: { object: set.object, field },
    priority: match.priority,
    isTied: match.isTied,
    path: route && hops.rewrite(route)?.apply(request.path, request),
    upstream: backend && hops.upstream(linkOf(set, backend, side.cluster)),
    certificate: request.scheme === 'https' ? hops.certificate(route?.host || request.host) : undefined,
    exposure: members.get(set.object)?.exposure(),
    controls: route && controlsOf(set, hops, route, request),
  }
}

function objectOf(match: AnyMatch): Reviewed {
  return asRouteMatch(match).set.object
}

const AS_IF_LOADED = 'The controller may refuse these routes, as check explains. They are compared as if it did not.'

/** For a request that no route takes: what the host's routes set for all its requests. */
function hostWideControls(sites: readonly Site[], request: HttpRequest, { cluster }: Side): Controls | undefined {
  const set = sites.find(({ hosts }) => hosts.includes(request.host))?.set
  const route = set?.routes.find(({ host }) => host === request.host)
  const controls = set && route && hopsOf(set, cluster).controls?.(route, { request })
  return (
    controls && { protections: NONE, limits: {}, unmodelled: controls.unmodelled.filter(found => found.isHostWide) }
  )
}

export function titleOf({ title }: Controller, label: string): string {
  return `${title}, ${label}`
}

export function tableBalancer(table: Table, side: Side): Balancer {
  const { snapshot } = side
  const { controller, label } = table
  const served = table.ingresses.filter(({ ingress }) => !unclaimedIn(snapshot).has(ingress))
  const sites = [
    ...served.map(bound => memberOf(bound, routesOfIngress(bound), bound, side)),
    ...mapDefined(table.objects, object => {
      const set = routeSetOf(object, snapshot)
      const subject = snapshot.store.catalogue.reviewedKindOf(object).subjectOf(object, snapshot.store)
      return set && memberOf(subject, set, undefined, side)
    }),
  ]
  const members = new Map(sites.map(site => [site.set.object, site]))
  const byHost = new ByHost(sites, ({ hosts }) => hosts)
  const failsAsWhole = controller.diagnostics?.failsAsWhole
  const isFrozen = failsAsWhole && faultStoppingAll(served, snapshot) !== undefined

  const follow = (request: HttpRequest, routing: Routing, open: readonly AnyMatch[], doubt?: Doubt): Handling => {
    const [match, ...rest] = open
    if (!match) return { ...unserved('route'), ...doubt }
    const own = { ...wayOf(match, request, members, side), shares: sharesOf(match, routing, side) }
    const clause = match.meets || match.isByChance ? undefined : match.condition
    const condition = clause ? { clause, otherwise: follow(request, routing, rest, doubt) } : undefined
    // A canary's requests go the way of its primary's.
    const primary = match.condition && !own.upstream && rest[0] ? wayOf(rest[0], request, members, side) : own
    const way = { path: own.path ?? primary.path, upstream: primary.upstream }
    return { ...own, ...('bound' in match && way), condition, matched: NONE, doubts: NONE, ...doubt }
  }

  const handle = (request: HttpRequest): Handling => {
    const near = byHost.near(request.host)
    const ingresses = mapDefined(near, ({ bound }) => bound)
    const [named] = near
    const answered = (found: Handling, { intercepted, answer }: Interception): Handling => {
      const handling: Handling = !intercepted
        ? found
        : !answer
          ? unserved('listener')
          : {
              ...found,
              condition: undefined,
              priority: undefined,
              shares: [{ percent: 100, to: destinationOfOutcome(answer) }],
              taker: found.taker ?? (named && { object: named.set.object, field: 'metadata' }),
            }
      return {
        ...handling,
        ...(controller === snapshot.store.catalogue.fallback && {
          certificate: prescribedCertificate(ingresses, request.host),
        }),
        controls: handling.controls ?? hostWideControls(near, request, side),
        assumptions: isFrozen || routing.isDoubtOfLoading ? [AS_IF_LOADED] : NONE,
      }
    }
    const routing = matchIn({ ...table, ingresses }, request, snapshot)
    const open = routing.matches.filter(({ meets }) => meets !== false)
    const tied = open.filter(({ isTied }) => isTied).map(objectOf)
    // A redirect belongs to the winner, so each route of a tie is asked without its rivals.
    const withoutRivals = (own: Reviewed): Routing => {
      const stays = (object: Reviewed): boolean => object === own || !tied.includes(object)
      const left = {
        ingresses: ingresses.filter(({ ingress }) => stays(ingress)),
        objects: table.objects.filter(stays),
      }
      return matchIn({ ...table, ...left }, request, snapshot)
    }
    const contenderOf = (match: AnyMatch): Contender => ({
      ...answered(follow(request, routing, [match]), match.isTied ? withoutRivals(objectOf(match)) : {}),
      claim: contentOf([match.path, match.condition, match.priority, match.isTied]),
    })
    const { isBackendSure } = routing
    const doubts = routing.doubt && !routing.isDoubtOfLoading ? [routing.doubt] : NONE
    const contenders = doubts.length > 0 && !isBackendSure ? open.map(contenderOf) : undefined
    const doubt = { doubts, isBackendSure, contenders }
    return {
      ...answered(follow(request, routing, open, doubt), routing),
      ...doubt,
      matched: open.map(match => ({ object: objectOf(match), field: match.field })),
    }
  }
  return {
    title: titleOf(controller, label),
    product: controller.id,
    isConfiguredByMembers: failsAsWhole,
    sites,
    handle,
  }
}
