import type { BoundIngress } from '../../model/controller.js'
import type { IngressPath } from '../../model/records.js'
import type { HttpRequest, Interception, Match, RequestMatches } from '../../model/request.js'
import type { ClusterView } from '../../model/view.js'
import { goBool, isGoTrue, valueOf } from '../../toolkit/annotations/values.js'
import { installationsServing } from '../../toolkit/installation/installations.js'
import { re2Pattern } from '../../toolkit/regex/re2.js'
import { NOT_FOUND, redirectStatus, redirectTo, redirectToHttps, urlOf } from '../../toolkit/routing/outcomes.js'
import { hostMatches } from '../../toolkit/routing/requests.js'
import { compareText, quote } from '../../util/text.js'
import { OLD_SSL_REDIRECT, roleOf, setting } from './annotations/table.js'
import { bySeniority, isRejected, seniority } from './hosts.js'
import { configMapOf } from './installation/scope.js'
import { mayBeSwitchedOff } from './installation/switches.js'
import { isRegex, locationOf, spell, type Location } from './locations.js'

const RANKING =
  'The oldest Ingress holds the whole host. In it or its minions, an exact location wins, then the first pattern that ' +
  'matches, then the longest prefix, compared as plain text.'

interface Entry extends Location {
  readonly match: Match
}

function entryOf(bound: BoundIngress, entry: IngressPath): Entry {
  const { field, path, backend } = entry
  return { ...locationOf(bound.ingress, entry), match: { bound, field, path: path || '/', backend } }
}

function ownEntries(bound: BoundIngress, host: string): Entry[] {
  const { paths, spec } = bound.ingress
  const own = paths.filter(entry => entry.host === host)
  const entries = own.map(entry => entryOf(bound, entry))
  const hasRoot = own.some(({ path, pathType }) => (path || '/') === '/' && pathType !== 'Exact')
  if (hasRoot || !spec.defaultBackend) return entries
  const match = { bound, field: 'spec.defaultBackend', path: undefined, backend: spec.defaultBackend }
  return [...entries, { ...locationOf(bound.ingress, { path: '/', pathType: 'Prefix' }), match }]
}

/** In the order of nginx.conf: by the minions' names. `minions` come oldest first. */
function minionEntries(minions: readonly BoundIngress[]): Entry[] {
  const owners = new Map<string, BoundIngress>()
  const entries = minions.flatMap(bound => {
    const { paths } = bound.ingress
    for (const { path } of paths) if (!owners.has(path)) owners.set(path, bound)
    return paths
      .filter(({ path }) => owners.get(path) === bound && paths.filter(other => other.path === path).length === 1)
      .map(entry => entryOf(bound, entry))
  })
  return entries.sort((a, b) => compareText(a.match.bound.ingress.key, b.match.bound.ingress.key))
}

/** Nothing, for a pattern that cannot be run here. */
function takes({ modifier, text }: Location, path: string): boolean | undefined {
  if (modifier === '=') return path === text
  if (modifier === '') return path.startsWith(text)
  return re2Pattern(`${modifier === '~*' ? '(?i)' : ''}^${text}`)?.finds(path)
}

function ranked(entries: readonly Entry[], path: string): Entry[] {
  const found = entries.filter(entry => takes(entry, path))
  return [
    ...found.filter(({ modifier }) => modifier === '='),
    ...found.filter(isRegex),
    ...found.filter(({ modifier }) => modifier === '').sort((a, b) => b.text.length - a.text.length),
  ]
}

function redirectsToHttps(holder: BoundIngress, host: string, cluster: ClusterView): boolean {
  const { ingress } = holder
  if (!ingress.spec.tls.some(({ hosts }) => hosts.includes(host))) return false
  const own = setting(ingress, 'ssl-redirect') ?? ingress.annotations.get(OLD_SSL_REDIRECT)
  if (own !== undefined) return isGoTrue(own)
  return installationsServing(holder, cluster).every(
    found => valueOf(goBool, configMapOf(found, cluster)?.data.get('ssl-redirect')) !== false,
  )
}

function pathRedirect(
  { ingress }: BoundIngress,
  entries: readonly Entry[],
  request: HttpRequest,
): Interception | undefined {
  const { path } = request
  const root = setting(ingress, 'app-root')
  if (root && path === '/')
    return redirectTo(request, 302, root, `app-root of ${ingress.key} redirects it to ${quote(root)}.`)
  const has = (text: string): boolean => entries.some(entry => !isRegex(entry) && entry.text === text)
  return has(`${path}/`) && !has(path)
    ? redirectTo(
        request,
        301,
        urlOf({ ...request, path: `${path}/` }),
        `nginx redirects it to ${quote(`${path}/`)}, which is a location.`,
      )
    : undefined
}

function tie(winner: BoundIngress, rivals: readonly BoundIngress[]): string | undefined {
  const rival = rivals.find(other => other !== winner && seniority(winner.ingress, other.ingress) === 0)
  return rival && `The older of ${winner.ingress.key} and ${rival.ingress.key} wins, and which that is cannot be seen.`
}

function locationDoubt(entries: readonly Entry[], winner: Entry | undefined, path: string): string | undefined {
  const plain = entries.filter(entry => !isRegex(entry)).map(spell)
  if (new Set(plain).size < plain.length) return 'A location is repeated, so nginx still runs an earlier configuration.'
  if (winner?.modifier === '=') return undefined
  const tried = winner && isRegex(winner) ? entries.slice(0, entries.indexOf(winner)) : entries
  const opaque = tried.find(entry => takes(entry, path) === undefined)
  return (
    opaque && `The pattern ${quote(opaque.text)} of ${opaque.match.bound.ingress.key} cannot be run here, and may win.`
  )
}

export function matchRequest(
  request: HttpRequest,
  ingresses: readonly BoundIngress[],
  cluster: ClusterView,
): RequestMatches {
  const accepted = ingresses.filter(bound => !isRejected(bound, cluster)).sort(bySeniority)
  const isMinion = ({ ingress }: BoundIngress): boolean => roleOf(ingress) === 'minion'
  const [host] = accepted
    .flatMap(bound => (isMinion(bound) ? [] : bound.ingress.spec.rules.map(rule => rule.host)))
    .filter(name => hostMatches(name, request.host, 'any'))
    .sort((a, b) => Number(b === request.host) - Number(a === request.host) || b.length - a.length)
  const onHost = accepted.filter(({ ingress }) => ingress.spec.rules.some(rule => rule.host === host))
  const [claimants, minions] = [onHost.filter(bound => !isMinion(bound)), onHost.filter(isMinion)]
  const [holder] = claimants
  if (host === undefined || !holder) return { matches: [], ranking: RANKING }

  const entries = roleOf(holder.ingress) === 'master' ? minionEntries(minions) : ownEntries(holder, host)
  const found = ranked(entries, request.path)
  const winner = found[0]?.match
  const lost = onHost
    .flatMap(bound => bound.ingress.paths.filter(entry => entry.host === host).map(entry => entryOf(bound, entry)))
    .filter(({ match }) => !found.some(kept => kept.match.bound === match.bound && kept.match.field === match.field))
  const shadowed = ranked(lost, request.path)
  const owner = winner?.bound ?? holder
  const samePath = shadowed.filter(({ match }) => isMinion(match.bound) && match.path === winner?.path)
  const unsure = [holder, owner].find(bound => mayBeSwitchedOff(bound, cluster))
  const unrouted = `${holder.ingress.key} holds the host and has no location for this path, so nginx answers 404.`
  return {
    matches: winner ? [...found, ...shadowed].map(({ match }) => match) : [],
    ranking: RANKING,
    doubt:
      tie(holder, claimants) ??
      tie(owner, isMinion(owner) ? samePath.map(({ match }) => match.bound) : []) ??
      locationDoubt(entries, found[0], request.path) ??
      (unsure && `${unsure.ingress.key} is served only under a flag that cannot be seen.`),
    ...(request.scheme === 'http' && redirectsToHttps(holder, host, cluster)
      ? redirectToHttps(
          request,
          redirectStatus(setting(holder.ingress, 'http-redirect-code'), 301),
          `${holder.ingress.key} has TLS for this host, so nginx redirects the request to HTTPS.`,
        )
      : (pathRedirect(holder, entries, request) ??
        (winner ? undefined : { intercepted: unrouted, answer: NOT_FOUND }))),
  }
}
