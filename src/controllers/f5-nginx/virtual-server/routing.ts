import type { BoundIngress } from '../../../model/controller.js'
import type { OwnRouting, RoutingTable } from '../../../model/own-routing.js'
import type { AnyMatch, HttpRequest, Interception, RequestMatches, RouteMatch } from '../../../model/request.js'
import type { Reviewed } from '../../../model/resource.js'
import type { ClusterView } from '../../../model/view.js'
import { describeInstallation } from '../../../toolkit/installation/installations.js'
import { re2Pattern } from '../../../toolkit/regex/re2.js'
import { classBalancer } from '../../../toolkit/routing/bound.js'
import { NOT_FOUND, redirectTo, redirectToHttps, urlOf } from '../../../toolkit/routing/outcomes.js'
import { hostMatches } from '../../../toolkit/routing/requests.js'
import { allHold, concat, mapDefined } from '../../../util/collections.js'
import { compareText, listOf, quote } from '../../../util/text.js'
import { roleOf } from '../annotations/table.js'
import { CONTROLLER_ID, isRejected, seniority } from '../hosts.js'
import { matchRequest as matchIngresses } from '../match-request.js'
import { isValid } from './defects.js'
import { includes, parentsOf } from './delegation.js'
import { mayBeMerged } from './holders.js'
import { isPattern, isServer, locationOf, type Condition, type Entry, type Server } from './records.js'
import { routesOf } from './route-set.js'
import { classesOf, installationsTaking, meetingOf, visibleInstallations } from './scope.js'

const RANKING =
  'The oldest VirtualServer or Ingress holds the whole host. In a VirtualServer and its VirtualServerRoutes, an exact path ' +
  'wins, then the longest prefix if it has ^~, then the first pattern that matches, then the longest prefix.'

interface Location {
  readonly server: Server
  readonly entry: Entry
}

/** Undefined for a pattern that cannot be run here. */
function takes({ entry }: Location, path: string): boolean | undefined {
  if (isPattern(entry)) return re2Pattern(`${entry.modifier === '~*' ? '(?i)' : ''}${entry.text}`)?.finds(path)
  return entry.modifier === '=' ? path === entry.text : path.startsWith(entry.text)
}

function ranked(locations: readonly Location[], path: string): Location[] {
  const found = locations.filter(location => takes(location, path))
  const having = (...modifiers: string[]): Location[] => found.filter(({ entry }) => modifiers.includes(entry.modifier))
  const prefixes = having('', '^~').sort((a, b) => b.entry.text.length - a.entry.text.length)
  const final = prefixes.splice(0, prefixes[0]?.entry.modifier === '^~' ? 1 : 0)
  return [...having('='), ...final, ...having('~', '~*'), ...prefixes]
}

function sentFor({ on, name }: Condition, { headers, query, method = 'GET' }: HttpRequest): string | undefined {
  const within = (pairs: string | undefined, separator: RegExp): string =>
    pairs
      ?.split(separator)
      .find(pair => pair.toLowerCase().startsWith(`${name.toLowerCase()}=`))
      ?.slice(name.length + 1) ?? ''
  if (on === 'header') return headers?.get(name.toLowerCase()) ?? ''
  if (on === 'variable') return name === '$request_method' ? method : undefined
  return on === 'cookie' ? within(headers?.get('cookie'), /; */) : within(query, /&/)
}

/** As an nginx `map` compares. */
function holds(condition: Condition, request: HttpRequest): boolean | undefined {
  const sent = sentFor(condition, request)
  if (sent === undefined) return undefined
  const wanted = condition.value.replace(/^!/, '')
  const isEqual = wanted.startsWith('~')
    ? re2Pattern(wanted.replace(/^~\*/, '~(?i)').slice(1))?.finds(sent)
    : sent.toLowerCase() === wanted.toLowerCase()
  return isEqual === undefined ? undefined : isEqual !== condition.value.startsWith('!')
}

function matchesAt({ server, entry }: Location, request: HttpRequest): RouteMatch[] {
  const set = routesOf(server)
  return entry.branches.map(({ field, conditions, actions }) => {
    const route = set.routes.find(found => found.field === field)
    const own = actions[0]?.answer
    const target = own?.url?.replace(/\$\{(\w+)\}/g, '$$$1')
    const shares = mapDefined(actions, ({ upstream, weight }) => {
      const backend = server.spec.upstreams.find(({ name }) => name === upstream)?.backend
      return backend && weight !== undefined ? { backend, weight } : undefined
    })
    return {
      set,
      shares: shares.length > 0 ? shares : undefined,
      field,
      path: entry.path,
      backends: route?.backends ?? [],
      condition: route?.condition,
      meets: allHold(conditions.map(condition => holds(condition, request))),
      answer: own && (target ? redirectTo(request, own.status, target, '').answer : { status: own.status }),
    }
  })
}

function interception(
  { key, spec: { tls } }: Server,
  locations: readonly Location[],
  request: HttpRequest,
): Interception | undefined {
  const { scheme, headers, path } = request
  if (scheme === 'https' && !tls)
    return { intercepted: `VirtualServer ${key} has no spec.tls, so nginx does not serve the host over HTTPS.` }
  if (tls?.redirect && (tls.redirect.byScheme ? scheme : headers?.get('x-forwarded-proto')) === 'http')
    return redirectToHttps(
      request,
      tls.redirect.status,
      `tls.redirect of VirtualServer ${key} sends the request to HTTPS.`,
    )
  const at = (text: string): Location | undefined =>
    locations.find(({ entry }) => !isPattern(entry) && entry.text === text)
  // nginx does so where the location itself has proxy_pass. With matches or splits, an internal one has it.
  const [branch, ...more] = at(`${path}/`)?.entry.branches ?? []
  const isProxied = more.length === 0 && branch?.actions.length === 1 && branch.actions[0]?.upstream
  return isProxied && !at(path)
    ? redirectTo(
        request,
        301,
        urlOf({ ...request, path: `${path}/` }),
        `nginx redirects it to ${quote(`${path}/`)}, which is a location.`,
      )
    : undefined
}

function doubtIn(
  { key, spec, isMarkedInvalid }: Server,
  locations: readonly Location[],
  winner: Location | undefined,
  path: string,
): string | undefined {
  if (isMarkedInvalid) return `The status of VirtualServer ${key} says that the controller has rejected it.`
  if (spec.hasOwnListeners) return `VirtualServer ${key} listens on ports of a GlobalConfiguration, which is not read.`
  const twin =
    winner && locations.find(other => other !== winner && locationOf(other.entry) === locationOf(winner.entry))
  if (twin) return `${winner.server.key} and ${twin.server.key} both have this path, and F5 NGINX does not serve both.`
  if (winner?.entry.modifier === '=' || winner?.entry.modifier === '^~') return undefined
  const tried = winner && isPattern(winner.entry) ? locations.slice(0, locations.indexOf(winner)) : locations
  const opaque = tried.find(location => takes(location, path) === undefined)
  return opaque && `The pattern ${quote(opaque.entry.text)} of ${opaque.server.key} cannot be run here, and may win.`
}

function locationsOf(server: Server): Location[] {
  return mapDefined(server.spec.entries, entry => (entry.branches.length > 0 ? { server, entry } : undefined))
}

function matchRequest(
  request: HttpRequest,
  { ingresses, objects }: RoutingTable,
  cluster: ClusterView,
): RequestMatches<AnyMatch> {
  const all = objects.filter(isServer).filter(isValid)
  const servers = all.filter(({ kind }) => kind === 'VirtualServer')
  const isMerged = (bound: BoundIngress): boolean =>
    servers.some(server => {
      const meeting = server.spec.host === bound.ingress.spec.rules[0]?.host && meetingOf(server, bound, cluster)
      return meeting && mayBeMerged(bound, meeting)
    })
  const solvers = ingresses.filter(isMerged)
  const others = ingresses.filter(bound => !solvers.includes(bound))
  const claimants = others.filter(bound => roleOf(bound.ingress) !== 'minion' && !isRejected(bound, cluster))
  const [holder, ...rivals] = [
    ...servers.map((object): { host: string; object: Reviewed } => ({ host: object.spec.host, object })),
    ...concat(claimants, ({ ingress }) => ingress.spec.rules.map(({ host }) => ({ host, object: ingress }))),
  ]
    .filter(({ host }) => hostMatches(host, request.host, 'any'))
    .sort(
      (a, b) =>
        Number(b.host === request.host) - Number(a.host === request.host) ||
        b.host.length - a.host.length ||
        seniority(a.object, b.object) ||
        compareText(a.object.key, b.object.key),
    )
  const losers = rivals.filter(({ host }) => host === holder?.host).map(({ object }) => object)
  const tied = holder && losers.find(object => seniority(holder.object, object) === 0)
  const tie =
    tied &&
    `The older of ${holder.object.kind} ${holder.object.key} and ${tied.kind} ${tied.key} wins, and which that is cannot be seen.`
  const lost = concat(ranked(concat(losers.filter(isServer), locationsOf), request.path), location =>
    matchesAt(location, request),
  )
  const ofIngresses = matchIngresses(request, others, cluster)
  if (!holder || !isServer(holder.object)) {
    const { matches, doubt } = ofIngresses
    return {
      ...ofIngresses,
      ranking: lost.length > 0 ? RANKING : ofIngresses.ranking,
      matches: matches.length > 0 ? [...matches, ...lost] : [],
      doubt: tie ?? doubt,
    }
  }

  const server = holder.object
  const delegates = all.filter(
    other => other.kind !== server.kind && other.spec.host === server.spec.host && includes(server, other, cluster),
  )
  const locations = concat([server, ...delegates], locationsOf)
  const found = ranked(locations, request.path)
  const challenges = concat(solvers, bound => matchIngresses(request, [bound], cluster).matches)
  const own = [...challenges, ...concat(found, location => matchesAt(location, request))]
  const unrouted = `VirtualServer ${server.key} holds the host and has no route for this path, so nginx answers 404.`
  return {
    matches: own.length > 0 ? [...own, ...lost, ...ofIngresses.matches] : [],
    ranking: RANKING,
    doubt: tie ?? doubtIn(server, locations, found[0], request.path),
    unbackedStatus: 502,
    ...(interception(server, locations, request) ??
      (own.length > 0 ? undefined : { intercepted: unrouted, answer: NOT_FOUND })),
  }
}

function tablesOf(object: Reviewed, cluster: ClusterView): string[] {
  if (!isServer(object)) return []
  return visibleInstallations(cluster).length > 0
    ? installationsTaking(object, cluster).map(describeInstallation)
    : classesOf(object, cluster).map(name => classBalancer(name).label)
}

function whyServed(object: Reviewed, cluster: ClusterView): string[] {
  if (!isServer(object)) return []
  const { className, entries } = object.spec
  const why = [
    className
      ? `Its ingressClassName is ${quote(className)}.`
      : 'It names no class, so every installation that watches its namespace takes it.',
  ]
  if (tablesOf(object, cluster).length === 0)
    why.push('No visible installation takes it: see -ingress-class, -watch-namespace and -enable-custom-resources.')
  if (object.kind === 'VirtualServerRoute') {
    const parents = listOf(parentsOf(object, cluster).map(({ key }) => key))
    return [
      ...why,
      parents
        ? `VirtualServer ${parents} delegates to it.`
        : 'No visible VirtualServer takes it in, and it serves nothing by itself.',
    ]
  }
  const delegated = entries.filter(({ branches }) => branches.length === 0)
  return [
    ...why,
    ...delegated.map(
      ({ path, delegate }) =>
        `It delegates ${quote(path)} to ${delegate ? `VirtualServerRoute ${quote(delegate)}` : 'the VirtualServerRoutes that it selects'}.`,
    ),
  ]
}

export const ownRouting: OwnRouting = { controller: CONTROLLER_ID, tablesOf, whyServed, matchRequest }
