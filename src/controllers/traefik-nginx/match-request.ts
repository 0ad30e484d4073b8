import type { BoundIngress } from '../../model/controller.js'
import type { HttpRequest, Interception, Match, RequestMatches } from '../../model/request.js'
import type { Need } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { replaceAsGo } from '../../toolkit/hops/rewrites.js'
import { re2Pattern } from '../../toolkit/regex/re2.js'
import { describeBackend } from '../../toolkit/routing/bound.js'
import { redirectTo, redirectToHttps, urlOf } from '../../toolkit/routing/outcomes.js'
import { hostMatches, underPrefix } from '../../toolkit/routing/requests.js'
import {
  annotatedRedirect,
  canaryNeeds,
  canaryShares,
  reachesCanary,
  wwwRedirect,
} from '../../toolkit/shared/nginx-requests.js'
import { answerOfRedirect, entryPointFor, entryPointsOf } from '../../toolkit/shared/traefik-entry-points.js'
import { agreedMatches, DEFAULT_BACKEND_PRIORITY } from '../../toolkit/shared/traefik-routers.js'
import { concat, mapDefined } from '../../util/collections.js'
import { compareText, quote } from '../../util/text.js'
import { aliasesOf, isOn, textOf } from './annotations.js'
import { canaryCondition, pairingKey, pathsOf } from './canaries.js'
import { dialectsServing, type Dialect } from './dialects.js'
import { wwwTwin } from './exposure.js'
import { skipCauses } from './loading.js'
import { PROVIDER } from './names.js'
import { entriesOf, hostsOf, makesRouters, patternOf, priorityOf, routerFor, type Router } from './routers.js'

const RANKING = 'Traefik tries first the longest of the rules that it writes for the hosts and paths.'

interface Candidate {
  readonly router: Router
  readonly priority: number
  /** It only redirects the www twin of its host. */
  readonly isTwin?: true
  readonly condition?: string | undefined
}

/** The routing table of one dialect. */
interface Table {
  readonly dialect: Dialect
  /** The oldest first. */
  readonly ingresses: readonly BoundIngress[]
  readonly routers: readonly Router[]
  readonly hosts: ReadonlySet<string>
  /** An alias belongs to the oldest Ingress that has it. */
  readonly aliasOwners: ReadonlyMap<string, BoundIngress>
}

function tableOf(given: readonly BoundIngress[], dialect: Dialect, cluster: ClusterView): Table {
  const ingresses = [...given].sort(
    ({ ingress: a }, { ingress: b }) => a.createdAt - b.createdAt || compareText(b.key, a.key),
  )
  const loaded = ingresses.filter(({ ingress }) => makesRouters(ingress, dialect))
  // Later releases keep the router of a missing Service, and answer 503.
  const isKept = ({ bound, entry }: Router): boolean =>
    !dialect.isEarly ||
    !cluster.knows('Service') ||
    cluster.service(bound.ingress.namespace, entry.backend.name) !== undefined
  const routers = concat(loaded, bound =>
    mapDefined(entriesOf(bound.ingress), entry => routerFor(bound, entry, dialect, cluster)),
  )
  const aliases = concat(loaded, bound =>
    aliasesOf(bound.ingress, dialect).map(alias => [alias.toLowerCase(), bound] as const),
  )
  return {
    dialect,
    ingresses,
    routers: routers.filter(isKept),
    hosts: new Set(concat(loaded, ({ ingress }) => hostsOf(ingress))),
    aliasOwners: new Map(aliases.reverse()),
  }
}

/** Undefined for a pattern that is not run here. */
function takesPath({ matcher, entry }: Router, path: string, dialect: Dialect): boolean | undefined {
  if (matcher === 'regex') return re2Pattern(patternOf(entry, dialect))?.finds(path)
  if (matcher === 'exact') return path === entry.path
  return matcher !== 'prefix' || underPrefix(path, entry.path)
}

/** Early releases made a TLS router only for an Ingress with `spec.tls`, unless the entry point does so for all. */
function hears({ bound, entry, matcher }: Router, request: HttpRequest, { isEarly, options }: Dialect): boolean {
  if (request.scheme === 'http') return matcher !== 'passthrough'
  if (!isEarly || matcher === 'passthrough' || entry.role !== 'path' || bound.ingress.spec.tls.length > 0) return true
  return entryPointFor(request, entryPointsOf(options))?.tls !== false
}

function candidateFor(router: Router, request: HttpRequest, table: Table): Candidate | undefined {
  const { dialect, hosts, aliasOwners } = table
  const { bound, entry, matcher } = router
  if (!hears(router, request, dialect)) return undefined
  if (entry.role === 'default') return { router, priority: DEFAULT_BACKEND_PRIORITY }
  if (matcher === 'passthrough')
    return hostMatches(entry.host, request.host, 'one-label')
      ? { router, priority: Number.MAX_SAFE_INTEGER }
      : undefined
  const aliases = aliasesOf(bound.ingress, dialect).filter(
    alias => !hosts.has(alias.toLowerCase()) && aliasOwners.get(alias.toLowerCase()) === bound,
  )
  const isHost = [entry.host, ...aliases].some(
    name => name === '*' || hostMatches(name.toLowerCase(), request.host, 'one-label'),
  )
  const taken = isHost && takesPath(router, request.path, dialect)
  if (taken !== false) {
    const condition = taken ? undefined : `its path fits ${quote(entry.path)}`
    return { router, priority: priorityOf(router, aliases, dialect), condition }
  }
  const isTwin = wwwTwin(entry.host) === request.host && !hosts.has(request.host)
  if (!isTwin || !isOn(bound.ingress, 'from-to-www-redirect', dialect)) return undefined
  return { router, priority: `Host("${request.host}")`.length, isTwin }
}

function redirectOf({ router, isTwin }: Candidate, request: HttpRequest, dialect: Dialect): Interception | undefined {
  const { ingress } = router.bound
  if (isTwin) return wwwRedirect(request, router.entry.host)
  if (router.matcher === 'passthrough') return undefined
  const byDefault = textOf(ingress, 'ssl-redirect', dialect) === undefined || isOn(ingress, 'ssl-redirect', dialect)
  const wantsTls = isOn(ingress, 'force-ssl-redirect', dialect) || (ingress.spec.tls.length > 0 && byDefault)
  if (request.scheme === 'http' && wantsTls)
    return redirectToHttps(request, 308, `Ingress ${ingress.key} redirects it to HTTPS.`)
  const setting = (name: string): string | undefined => textOf(ingress, name, dialect)
  const who = (name: string): string => `${name} of Ingress ${ingress.key}`
  const root = request.path === '/' && setting('app-root')
  if (root) return redirectTo(request, 302, root, `${who('app-root')} redirects it to ${quote(root)}.`)
  const { path } = router.entry
  const whole = router.matcher === 'regex' ? `^https?://[^/]+${path}` : '.*'
  const filled = (name: string): string | undefined =>
    name.endsWith('-redirect') ? targetFor(urlOf(request), whole, setting(name)) : setting(name)
  return annotatedRedirect(request, filled, who) ?? rewriteRedirect(request, path, setting('rewrite-target'))
}

/** Go takes one of nginx's variables for a group that the pattern lacks, and leaves it out. */
function targetFor(text: string, pattern: string, target: string | undefined): string | undefined {
  return target && re2Pattern(pattern)?.finds(text) ? replaceAsGo(text, pattern, target.trim()) : undefined
}

/** A pattern without groups is made to take the rest of the path too. */
function rewriteRedirect(request: HttpRequest, path: string, target: string | undefined): Interception | undefined {
  if (!/^\s*https?:/.test(target ?? '')) return undefined
  const url = targetFor(request.path, `(?i)${path}${/(?<!\\)\((?!\?)/.test(path) ? '' : '.*'}`, target)
  if (!url) return undefined
  const query = request.query && !url.includes('?') ? `?${request.query}` : ''
  return redirectTo(request, 302, url + query, `rewrite-target redirects it to ${quote(url)}.`)
}

function toMatch({ router: { bound, entry }, condition }: Candidate): Match {
  return {
    bound,
    field: entry.field,
    path: entry.role === 'path' ? entry.path : undefined,
    backend: entry.backend,
    condition,
  }
}

/** A canary follows the backend of its primary to every path that has it. */
function canariesOf(request: HttpRequest, { bound, entry }: Router, { ingresses, routers, dialect }: Table): Match[] {
  const backend = describeBackend(entry.backend)
  const keys = new Set(
    routers
      .filter(other => other.bound.ingress.namespace === bound.ingress.namespace)
      .filter(other => describeBackend(other.entry.backend) === backend)
      .map(other => pairingKey(other.bound.ingress, other.entry)),
  )
  return mapDefined(entry.role === 'path' ? ingresses : [], canary => {
    const { ingress } = canary
    if (!isOn(ingress, 'canary', dialect) || skipCauses(ingress, dialect).length > 0) return undefined
    const paired = pathsOf(ingress).find(
      path => keys.has(pairingKey(ingress, path)) && describeBackend(path.backend) !== backend,
    )
    const condition = canaryCondition(ingress)
    if (!paired || !condition) return undefined
    const setting = (name: string): string | undefined => textOf(ingress, name, dialect)
    const meets = reachesCanary(request, setting)
    const match = { bound: canary, field: paired.field, path: paired.path, backend: paired.backend, condition, meets }
    const shares = meets === undefined ? canaryShares(match, { bound, backend: entry.backend }, setting) : undefined
    return { ...match, shares, isByChance: shares !== undefined }
  })
}

function destinationOf({ router: { bound, entry } }: Candidate): string {
  return `${bound.ingress.key} ${describeBackend(entry.backend)}`
}

function doubtAbout(winner: Candidate, candidates: readonly Candidate[], dialect: Dialect): string | undefined {
  const { bound, entry } = winner.router
  if (entry.role === 'default' && !dialect.isEarly) return undefined
  const tied = candidates.find(
    other => other.priority === winner.priority && !other.isTwin && destinationOf(other) !== destinationOf(winner),
  )
  if (tied)
    return `${bound.ingress.key} ${entry.field} and ${tied.router.bound.ingress.key} ${tied.router.entry.field} rank the same, and any reload can change the winner.`
  return undefined
}

/** The routers of one defaultBackend have one name, so each replaces the last. */
function lostFallback({ router: { bound, entry } }: Candidate): string | undefined {
  if (entry.role === 'path' || entry.role === 'default' || hostsOf(bound.ingress).length < 2) return undefined
  return `Traefik keeps the defaultBackend of ${bound.ingress.key} for only one of its hosts.`
}

function routeOn(request: HttpRequest, table: Table): RequestMatches {
  const { dialect } = table
  const redirect = entryPointFor(request, entryPointsOf(dialect.options))?.redirect
  const redirects = redirect && `The entry point redirects requests to ${quote(redirect.to)}`
  if (redirect?.outranksAll)
    return { matches: [], ranking: RANKING, intercepted: `${redirects}.`, answer: answerOfRedirect(request, redirect) }

  const hasOwnDefault = Boolean(dialect.options.text(`${PROVIDER}.defaultbackendservice`)) && !dialect.isEarly
  const candidates = mapDefined(table.routers, router => candidateFor(router, request, table))
    .filter(({ router }) => router.entry.role !== 'default' || !hasOwnDefault)
    .sort((a, b) => b.priority - a.priority)
  const winner = candidates.find(({ condition }) => !condition)
  const matches = candidates
    .filter(({ isTwin }) => !isTwin)
    .map(found => ({ ...toMatch(found), isTied: found.priority === winner?.priority }))
  if (!winner) return { matches, ranking: RANKING }
  return {
    matches: winner.isTwin ? [] : [...canariesOf(request, winner.router, table), ...matches],
    ranking: RANKING,
    ...redirectOf(winner, request, dialect),
    doubt: redirects
      ? `${redirects}, at a priority of its own.`
      : (doubtAbout(winner, candidates, dialect) ?? lostFallback(winner)),
  }
}

export function needs({ ingress }: BoundIngress): Need[] {
  return canaryNeeds(name => textOf(ingress, name, { isEarly: false }))
}

export function matchRequest(
  request: HttpRequest,
  ingresses: readonly BoundIngress[],
  cluster: ClusterView,
): RequestMatches {
  const readings = dialectsServing(ingresses, cluster).map(dialect =>
    routeOn(request, tableOf(ingresses, dialect, cluster)),
  )
  return agreedMatches(request, readings, RANKING)
}
