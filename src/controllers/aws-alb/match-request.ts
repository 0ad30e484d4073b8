import type { BoundIngress } from '../../model/controller.js'
import type { HttpRequest, Match, RequestMatches } from '../../model/request.js'
import type { Need, Route } from '../../model/route.js'
import type { ClusterView } from '../../model/view.js'
import { re2Pattern } from '../../toolkit/regex/re2.js'
import { redirectToHttps } from '../../toolkit/routing/outcomes.js'
import { defaultBackendMatch } from '../../toolkit/routing/requests.js'
import { allHold, anyHolds } from '../../util/collections.js'
import { globMatches } from '../../util/glob.js'
import { listOf, quote } from '../../util/text.js'
import type { Condition } from './annotations/conditions.js'
import { answerOf, meetsCondition, sharesOf } from './answers.js'
import { destinationOf, listenerRulesOf, type ListenerRule } from './listener-rules.js'
import { describeListener, type Listener } from './listeners.js'
import { memberOf, sortsBefore } from './member.js'
import { loopsOn, sslRedirector } from './redirects.js'

const RANKING =
  'Members sort by group.order, then by namespace/name. Their rules are tried in that order, and the first match wins.'

/** Nothing, where a regular expression cannot be run here. */
function takes(globs: readonly string[], regexes: readonly string[], text: string): boolean | undefined {
  if (regexes.length === 0) return globs.length === 0 || globs.some(glob => globMatches(glob, text))
  return anyHolds(regexes.map(regex => re2Pattern(regex)?.finds(text)))
}

function matchesRequest(rule: ListenerRule, { host, path }: HttpRequest): boolean | undefined {
  return allHold([
    takes(
      rule.hosts.map(name => name.toLowerCase()),
      rule.hostRegexes.map(regex => `(?i)${regex}`),
      host,
    ),
    takes(rule.patterns, rule.pathRegexes, path),
    rule.readable || undefined,
  ])
}

function toMatch(rule: ListenerRule, request: HttpRequest): Match {
  const { member, path, backend, narrowing } = rule
  const conditions = narrowing.map(
    ({ field, header, values, regexValues }) =>
      `${field} ${header && `${header} `}is ${listOf([...values, ...regexValues].map(quote), 'or')}`,
  )
  return {
    bound: member.bound,
    field: path.field,
    path: path.path,
    backend,
    condition: conditions.join(' and ') || undefined,
    meets: allHold(narrowing.map(condition => meetsCondition(condition, request))),
    answer: answerOf(rule, member.bound.ingress.namespace, request),
    shares: sharesOf(rule),
  }
}

function needsOf({ field, header, values, regexValues }: Condition): Need[] {
  const filled = values.map(glob => glob.replace(/[*?]/g, 'x'))
  if (field === 'http-request-method') return values.map(value => ({ part: 'method', name: '', value }))
  if (field === 'query-string')
    return filled.map(pair => ({
      part: 'query',
      name: pair.replace(/=.*/s, '') || 'x',
      value: pair.replace(/.*?=/s, ''),
    }))
  if (field !== 'http-header') return []
  return [...filled, ...regexValues].map((value, at) => ({
    part: 'header',
    name: header,
    value,
    isRegex: at >= filled.length,
  }))
}

export function needs(bound: BoundIngress, { field }: Route): Need[] {
  const rule = listenerRulesOf(memberOf(bound)).find(({ path }) => path.field === field)
  return rule?.narrowing.flatMap(needsOf) ?? []
}

export function endpoints(bound: BoundIngress): Pick<HttpRequest, 'scheme' | 'port'>[] {
  return memberOf(bound).listeners.map(({ protocol, port }) => ({
    scheme: protocol === 'HTTP' ? 'http' : 'https',
    port,
  }))
}

export function matchRequest(
  request: HttpRequest,
  ingresses: readonly BoundIngress[],
  cluster: ClusterView,
): RequestMatches {
  const listener: Listener = { port: request.port, protocol: request.scheme === 'http' ? 'HTTP' : 'HTTPS' }
  const members = ingresses
    .map(memberOf)
    .filter(({ active }) => active)
    .sort((a, b) => (sortsBefore(a, b) ? -1 : 1))
  const listening = members.filter(({ listeners }) =>
    listeners.some(own => describeListener(own) === describeListener(listener)),
  )
  const candidates = members.flatMap(listenerRulesOf).filter(rule => matchesRequest(rule, request) !== false)
  const rules = candidates.filter(rule => listening.includes(rule.member) && !loopsOn(rule, listener))

  const redirector = listener.protocol === 'HTTP' && listening[0] && sslRedirector(listening[0], cluster)
  if (redirector && candidates.length > 0) {
    const intercepted = `Redirected to HTTPS port ${redirector.sslRedirectPort ?? ''}, by the ssl-redirect of Ingress ${redirector.bound.ingress.key}.`
    return { matches: [], ranking: RANKING, ...redirectToHttps(request, 301, intercepted, redirector.sslRedirectPort) }
  }
  const fallbacks = listening
    .flatMap(({ bound }) => defaultBackendMatch(bound))
    .map(match => {
      const { ingress } = match.bound
      const destination = destinationOf(ingress, match.backend)
      return { ...match, answer: answerOf(destination, ingress.namespace, request), shares: sharesOf(destination) }
    })
  const matches = [...rules.map(rule => toMatch(rule, request)), ...fallbacks]
  const [elsewhere] = matches.length === 0 ? candidates.filter(rule => !listening.includes(rule.member)) : []
  const unsure = rules.find(rule => matchesRequest(rule, request) === undefined)
  return {
    matches,
    ranking: RANKING,
    unbackedStatus: 503,
    doubt:
      unsure &&
      `The conditions or the pattern of ${unsure.member.bound.ingress.key} ${unsure.path.field} cannot be evaluated.`,
    intercepted:
      elsewhere &&
      `Ingress ${elsewhere.member.bound.ingress.key} has this route, but does not listen on ${describeListener(listener)}.`,
  }
}
