import type { BoundIngress } from '../../model/controller.js'
import type { HttpRequest, Interception, Match, RequestMatches } from '../../model/request.js'
import { re2Pattern } from '../../toolkit/regex/re2.js'
import { redirectStatus, redirectToHttps } from '../../toolkit/routing/outcomes.js'
import { hostMatches, underPrefix } from '../../toolkit/routing/requests.js'
import { allHold, anyHolds, compareRanks } from '../../util/collections.js'
import { listOf, quote } from '../../util/text.js'
import { acceptedOf, hostsOf } from './accepted.js'
import { annotation } from './annotations.js'
import { conditionsOf, mayBeRefused, type Conditions } from './conditions.js'
import type { KongPath } from './paths.js'

const RANKING =
  'Kong tries routes with more kinds of condition first, then named hosts before wildcards, more headers, ' +
  'regex and exact paths by regex-priority, and the longer path.'

interface Candidate extends Match {
  /** Compared item by item, the highest first. */
  readonly rank: readonly number[]
  readonly isRegex: boolean
  /** Its regex cannot be run here. */
  readonly untested: boolean
}

function takesPath({ kind, value }: KongPath, path: string): boolean | undefined {
  if (kind === 'regex') return re2Pattern(`^(?:${value})`)?.finds(path)
  if (kind === 'segments') return underPrefix(path, value)
  return kind === 'exact' ? path === value : path.startsWith(value)
}

function takesHost(pattern: string, host: string): boolean {
  return pattern.endsWith('.*') ? host.startsWith(pattern.slice(0, -1)) : hostMatches(pattern, host, 'any')
}

function describeConditions({ methods, headers, protocols }: Conditions): string | undefined {
  const parts = [...headers].map(([name, values]) => `the header ${name} is ${listOf(values.map(quote), 'or')}`)
  if (methods.length > 0) parts.unshift(`the method is ${listOf(methods, 'or')}`)
  if (!protocols.some(name => name.startsWith('http'))) parts.push(`the protocol is ${listOf(protocols, 'or')}`)
  return parts.join(' and ') || undefined
}

/** Header values ignore case, and a lone one that starts with `~*` is a pattern. */
function meetsConditions({ methods, headers, protocols }: Conditions, request: HttpRequest): boolean | undefined {
  const hasHeader = ([name, values]: readonly [string, readonly string[]]): boolean | undefined => {
    const text = request.headers?.get(name)?.toLowerCase()
    const fits = (value: string): boolean | undefined =>
      values.length === 1 && value.startsWith('~*')
        ? re2Pattern(value.slice(2))?.finds(text ?? '')
        : value.toLowerCase() === text
    return text !== undefined && anyHolds(values.map(fits))
  }
  return allHold([
    methods.length === 0 || methods.includes(request.method ?? 'GET'),
    protocols.some(name => name.startsWith('http')) || undefined,
    ...[...headers].map(hasHeader),
  ])
}

function* candidatesOf(bound: BoundIngress, request: HttpRequest, ownsDefault: boolean): Iterable<Candidate> {
  const conditions = conditionsOf(bound.ingress)
  const { methods, snis, headers, regexPriority } = conditions
  if (snis.length > 0 && (request.scheme === 'http' || !snis.includes(request.host))) return
  const [condition, meets] = [describeConditions(conditions), meetsConditions(conditions, request)]
  const { paths, defaultBackend } = acceptedOf(bound.ingress)
  const hostRank = (ruleHost: string): number[] | undefined => {
    const hosts = hostsOf(bound.ingress, ruleHost)
    if (!hosts.some(host => takesHost(host, request.host))) return undefined
    const kinds = [hosts[0], methods.length, snis.length, headers.size].filter(Boolean).length
    return [kinds, Number(hosts.every(host => host && !host.includes('*'))), headers.size]
  }
  for (const path of paths.values()) {
    const { host, field, backend, path: written } = path.source
    const byHost = hostRank(host)
    const taken = byHost && takesPath(path, request.path)
    if (!byHost || taken === false) continue
    const isRegex = path.kind === 'regex'
    const sentAsRegex = isRegex || (path.kind !== 'characters' && request.path === path.value)
    const length = path.value.length + Number(path.kind === 'segments' && !sentAsRegex)
    const rank = [...byHost, Number(sentAsRegex), sentAsRegex ? regexPriority : 0, length]
    yield { bound, field, backend, path: written, condition, meets, rank, isRegex, untested: taken === undefined }
  }
  const byHost = ownsDefault && hostRank('')
  if (!byHost || !defaultBackend) return
  const rank = [...byHost, 0, 0, 1]
  yield {
    bound,
    field: defaultBackend.field,
    backend: defaultBackend,
    path: undefined,
    condition,
    meets,
    rank,
    isRegex: false,
    untested: false,
  }
}

function doubtOf(candidates: readonly Candidate[]): string | undefined {
  const [first, second] = candidates.filter(({ condition, untested }) => !condition && !untested)
  const untested = candidates.find(found => found.untested && (!first || compareRanks(found.rank, first.rank) >= 0))
  if (untested) return `The regex ${quote(untested.path ?? '')} of ${untested.bound.ingress.key} cannot be run here.`
  if (first && mayBeRefused(first.bound.ingress))
    return `Only Kong's expression router takes the annotations of ${first.bound.ingress.key}.`
  if (!first || !second || compareRanks(first.rank.slice(0, 3), second.rank.slice(0, 3)) !== 0) return undefined
  if (compareRanks(first.rank, second.rank) === 0) return 'The first two routes rank equally, and Kong may use either.'
  const byFlavour = (first.isRegex || second.isRegex) && (second.rank[5] ?? 0) > 1
  return byFlavour ? "The order of a regex and another path depends on Kong's router flavour." : undefined
}

function interception({ bound: { ingress } }: Match, request: HttpRequest): Interception | undefined {
  if (conditionsOf(ingress).protocols.includes('http')) return undefined
  const forced = ingress.annotations.get('ingress.kubernetes.io/force-ssl-redirect') === 'true'
  const code = annotation(ingress, 'https-redirect-status-code') ?? ''
  const redirects = /^30[1278]$/.test(code) || (forced && code !== '426')
  const intercepted = `${ingress.key} takes HTTPS only, so Kong ${redirects ? 'redirects there' : 'answers 426'}.`
  return redirects
    ? redirectToHttps(request, redirectStatus(code, 302), intercepted)
    : { intercepted, answer: { status: 426 } }
}

export function matchRequest(request: HttpRequest, ingresses: readonly BoundIngress[]): RequestMatches {
  const [oldest] = ingresses
    .filter(({ ingress }) => ingress.spec.defaultBackend)
    .sort((a, b) => a.ingress.createdAt - b.ingress.createdAt)
  const candidates = ingresses
    .flatMap(bound => [...candidatesOf(bound, request, bound === oldest)])
    .sort((a, b) => compareRanks(b.rank, a.rank))
  const matches = candidates.filter(({ untested }) => !untested)
  const winner = matches.find(({ condition, meets }) => !condition || meets)
  const httpOnly =
    winner && request.scheme === 'https' && !conditionsOf(winner.bound.ingress).protocols.includes('https')
  return {
    matches: matches.map(found => ({ ...found, isTied: winner && compareRanks(found.rank, winner.rank) === 0 })),
    ranking: RANKING,
    doubt:
      doubtOf(candidates) ??
      (httpOnly ? "Whether a route for http alone takes HTTPS depends on Kong's router flavour." : undefined),
    ...(winner && request.scheme === 'http' && interception(winner, request)),
  }
}
