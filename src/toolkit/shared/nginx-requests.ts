import type { HttpRequest, Interception, Match, WeightedBackend } from '../../model/request.js'
import type { Need } from '../../model/route.js'
import { quote } from '../../util/text.js'
import { re2Pattern } from '../regex/re2.js'
import { redirectStatus, redirectTo, urlOf } from '../routing/outcomes.js'

/** What ingress-nginx's annotations do with one request, for it and its imitators. */

type Settings = (name: string) => string | undefined

function cookieOf({ headers }: HttpRequest, name: string): string | undefined {
  const pairs = headers?.get('cookie')?.split(/;\s*/) ?? []
  return pairs.find(pair => pair.startsWith(`${name}=`))?.slice(name.length + 1)
}

function canarySettings(setting: Settings): (string | undefined)[] {
  return ['header', 'header-value', 'header-pattern', 'cookie'].map(part => setting(`canary-by-${part}`))
}

/** What a request can do to reach a canary, or to keep off it. */
export function canaryNeeds(setting: Settings): Need[] {
  const [name, value, pattern, cookie] = canarySettings(setting)
  const words = ['always', 'never']
  const header = (key: string, text: string): Need => ({ part: 'header', name: key, value: text })
  const byHeader = (key: string): Need[] =>
    value || pattern
      ? [{ ...header(key, value || (pattern ?? '')), isRegex: !value }]
      : words.map(word => header(key, word))
  return [...(name ? byHeader(name) : []), ...(cookie ? words.map(word => header('cookie', `${cookie}=${word}`)) : [])]
}

/** The header decides first, then the cookie, then the weight. Undefined where chance decides, or a pattern cannot be run. */
export function reachesCanary(request: HttpRequest, setting: Settings): boolean | undefined {
  const [name, value, pattern, cookie] = canarySettings(setting)
  const header = name ? request.headers?.get(name.toLowerCase()) : undefined
  if (header !== undefined && (value || pattern)) {
    const isAsked = value ? header === value : re2Pattern(pattern ?? '')?.finds(header)
    if (isAsked !== false) return isAsked
  }
  const words = [value || pattern ? undefined : header, cookie && cookieOf(request, cookie)]
  const word = words.find(found => found === 'always' || found === 'never')
  if (word) return word === 'always'
  const { weight, total } = canaryWeight(setting)
  return weight <= 0 ? false : weight >= total || undefined
}

function canaryWeight(setting: Settings): { weight: number; total: number } {
  return {
    weight: Number(setting('canary-weight')) || 0,
    total: Math.max(100, Number(setting('canary-weight-total')) || 0),
  }
}

type Target = Pick<Match, 'bound' | 'backend'>

/** How the requests that chance decides are split. The canary comes first. */
export function canaryShares(canary: Target, primary: Target, setting: Settings): WeightedBackend[] | undefined {
  const { weight, total } = canaryWeight(setting)
  if (canary.backend.type !== 'service' || primary.backend.type !== 'service' || weight <= 0 || weight >= total)
    return undefined
  return [
    { backend: canary.backend, weight },
    { backend: { ...primary.backend, namespace: primary.bound.ingress.namespace }, weight: total - weight },
  ]
}

/** nginx answers with a redirect where the target of a `rewrite` is a URL. It adds the query, unless that ends in `?`. */
export function rewriteRedirect(
  request: HttpRequest,
  source: string,
  target: string | undefined,
): Interception | undefined {
  if (!target || !/^(?:https?:\/\/|\$scheme)/.test(target)) return undefined
  const [match] = re2Pattern(source)?.matchesIn(request.path) ?? []
  if (!match) return undefined
  const url = target.replace(/\$([1-9])/g, (_, group: string) => match.captures[Number(group)] ?? '')
  const query = request.query && !url.endsWith('?') ? `${url.includes('?') ? '&' : '?'}${request.query}` : ''
  return redirectTo(request, 302, url.replace(/\?$/, '') + query, `rewrite-target redirects it to ${quote(target)}.`)
}

/** By `temporal-redirect` or `permanent-redirect`. */
export function annotatedRedirect(
  request: HttpRequest,
  setting: Settings,
  who: (annotation: string) => string,
): Interception | undefined {
  const [name, usual] = setting('temporal-redirect') ? ['temporal-redirect', 302] : ['permanent-redirect', 301]
  const target = setting(name)
  if (!target) return undefined
  const status = redirectStatus(setting(`${name}-code`), usual)
  return redirectTo(request, status, target, `${who(name)} redirects it to ${quote(target)}.`)
}

export function wwwRedirect(request: HttpRequest, host: string, status = 308): Interception {
  return redirectTo(request, status, urlOf({ ...request, host }), `from-to-www-redirect redirects it to ${host}.`)
}
