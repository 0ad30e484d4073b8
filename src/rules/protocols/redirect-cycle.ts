import type { Redirect } from '../../model/hops.js'
import type { Route, RoutePath, RouteSet } from '../../model/route.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { hopsOf } from '../../toolkit/hops/request-path.js'
import { concat, NONE } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import { site } from './examples.js'
import { setsOnHost } from './neighbours.js'

interface Request {
  readonly host: string
  readonly path: string
}

interface Answer {
  readonly set: RouteSet
  readonly route: Route
  readonly redirect: Redirect
  readonly next: Request
}

// Real cycles are short, and each step reads all the routes of a host.
const MOST_STEPS = 4
const NO_HOST = 'any.invalid'

/** Undefined for a pattern, which may match anything. */
function literalOf({ type, value }: RoutePath): string | undefined {
  const text = type === 'by-controller' ? value.replace(/\*$/, '') : value
  return type === 'regex' || /[*?+()[\]|^$\\{]/.test(text) ? undefined : text || '/'
}

function covers({ type }: RoutePath, literal: string, path: string): boolean {
  if (type === 'exact') return path === literal
  return type === 'segments' ? `${path}/`.startsWith(literal.replace(/\/?$/, '/')) : path.startsWith(literal)
}

/** Undefined where it leaves for another port, or rests on a variable that is not known. */
function follow(to: string, { host, path }: Request): Request | undefined {
  const text = to
    .replace('$scheme', 'https')
    .replace(/\$(?:http_host|host|server_name)\b/, host || NO_HOST)
    .replace(/\$(?:request_uri|uri)\b/, () => path)
    .replace('$is_args$args', '')
  const url = text.includes('$') ? null : URL.parse(text, `https://${host || NO_HOST}`)
  return url && !url.port ? { host: url.hostname === NO_HOST ? '' : url.hostname, path: url.pathname } : undefined
}

function answerOf(set: RouteSet, route: Route, request: Request, cluster: ClusterView): Answer | undefined {
  for (const redirect of hopsOf(set, cluster).redirects(route) ?? NONE) {
    if (redirect.type !== 'to-location' || (redirect.from ?? request.path) !== request.path) continue
    const next = follow(redirect.to, request)
    return next && { set, route, redirect, next }
  }
  return undefined
}

/** The redirect that a request gets, where one route surely takes it. */
function answerTo(request: Request, own: RouteSet, before: Answer, cluster: ClusterView): Answer | undefined {
  const sets = [own, ...setsOnHost(request.host, cluster)]
  const routes = concat(sets, set =>
    set.routes.filter(({ host, fallback }) => host === request.host && !fallback).map(route => ({ set, route })),
  )
  if (routes.length === 0) {
    const { set, route } = before
    const redirect = hopsOf(set, cluster)
      .redirects(route)
      ?.find(found => found.type === 'from-host' && found.host === request.host)
    return redirect && { set, route, redirect, next: { host: route.host, path: request.path } }
  }
  const ranked: { set: RouteSet; route: Route; rank: number }[] = []
  for (const { set, route } of routes) {
    if (!route.path) continue
    const literal = literalOf(route.path)
    // With another class on the host, the name may lead there.
    if (literal === undefined || set.attachedTo !== own.attachedTo) return undefined
    if (covers(route.path, literal, request.path))
      ranked.push({ set, route, rank: route.path.type === 'exact' ? Infinity : literal.length })
  }
  const [best, second] = ranked.sort((a, b) => Number(a.rank < b.rank) - Number(a.rank > b.rank))
  return best && best.rank !== second?.rank ? answerOf(best.set, best.route, request, cluster) : undefined
}

/** The answers after the first, if they lead back to it. */
function cycleFrom(first: Answer, cluster: ClusterView): Answer[] | undefined {
  const others: Answer[] = []
  for (let last = first; others.length < MOST_STEPS; others.push(last)) {
    const answer = answerTo(last.next, first.set, last, cluster)
    if (!answer) return undefined
    if (answer.route === first.route && answer.redirect.field === first.redirect.field) return others
    last = answer
  }
  return undefined
}

function redirectsToLocation(set: RouteSet, cluster: ClusterView): boolean {
  const hops = hopsOf(set, cluster)
  return set.routes.some(route => route.path && hops.redirects(route)?.some(({ type }) => type === 'to-location'))
}

export const redirectCycle = defineRule({
  id: 'redirect-cycle',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'A redirect leads back to the route that made it.',
  why: 'A redirect annotation applies to every host and path of its Ingress, the target too. Browsers stop with "too many redirects".',
  source: 'kubernetes/ingress-nginx rootfs/etc/nginx/template/nginx.tmpl',
  examples: () => ({
    bad: [site({ 'permanent-redirect': 'https://shop.example.com/welcome' })],
    good: [site({ 'permanent-redirect': 'https://store.example.com/welcome' })],
  }),
  wakesOn: { routes: [redirectsToLocation] },
  *routes(set, cluster) {
    const reported = new Set<string>()
    for (const route of set.routes) {
      const path = route.path && literalOf(route.path)
      const first = path && answerOf(set, route, { host: route.host, path }, cluster)
      const others = first && !reported.has(first.redirect.field) && cycleFrom(first, cluster)
      if (!first || !others) continue
      const { redirect, next } = first
      reported.add(redirect.field)
      const [via] = others
      const back = via ? `${via.redirect.because} of ${via.set.object.key} leads back` : 'the same route takes that too'
      const members = [first, ...others].map(answer => `${answer.set.object.key} ${answer.redirect.because}`)
      yield {
        subject: redirect.because,
        field: redirect.field,
        sharedCause: `the cycle of ${members.sort().join()}`,
        message: `${redirect.because} sends ${quote(route.host + path)} to ${quote(next.host + next.path)}, and ${back}. Browsers are redirected without end.`,
        fix: `${via?.redirect.type === 'from-host' ? via.redirect.howToStop : redirect.howToStop}.`,
      }
    }
  },
})
