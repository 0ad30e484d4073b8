import { RE2JS } from 're2js'
import type { MapRoute, Matcher } from '../explain/map/model.js'
import { compareRanks, groupBy } from '../util/collections.js'
import { globMatches } from '../util/glob.js'

/** Which routes a URL fits. The matchers are the controller's; the ranking is the one that most controllers share. */

/** Undefined for a search that is no URL. A host and a path, without a scheme, is one. */
export function urlOf(query: string): URL | undefined {
  const text = query.trim()
  const whole = /^https?:\/\//i.test(text) ? text : /^[\w-]+(\.[\w-]+)+(:\d+)?\/\S*$/.test(text) && `https://${text}`
  return whole && URL.canParse(whole) ? new URL(whole) : undefined
}

export function takesHost({ host, aliases = [], isOneLabel }: MapRoute, name: string): boolean {
  const hasDepth = !isOneLabel || host?.split('.').length === name.split('.').length
  return (Boolean(host) && hasDepth && globMatches(host ?? '', name)) || aliases.some(alias => globMatches(alias, name))
}

/** A pattern that RE2 cannot run, such as one with a look-ahead, may match. */
function takesPath({ type, value, ignoresCase }: Matcher, path: string): boolean | undefined {
  const [wanted, given] = ignoresCase ? [value.toLowerCase(), path.toLowerCase()] : [value, path]
  if (type === 'exact') return given === wanted
  if (type === 'characters') return given.startsWith(wanted)
  if (type === 'segments') return `${given}/`.startsWith(wanted.replace(/\/?$/, '/'))
  if (type === 'glob') return globMatches(wanted, given)
  try {
    const matcher = RE2JS.compile(value, ignoresCase ? RE2JS.CASE_INSENSITIVE : 0).matcher(path)
    return type === 'regex' ? matcher.matches() : type === 'regex-start' ? matcher.lookingAt() : matcher.find()
  } catch {
    return undefined
  }
}

function rankOf({ host = '', matchers, marks }: MapRoute): number[] {
  return [
    Number(host !== '' && !host.includes('*')),
    host.length,
    Number(matchers.some(({ type }) => type === 'exact')),
    Math.max(-1, ...matchers.map(({ value }) => value.length)),
    Number(!marks.some(({ side }) => side === 'loser')),
  ]
}

function outranks(a: MapRoute, b: MapRoute): number {
  return compareRanks(rankOf(b), rankOf(a))
}

export type Fit = 'best match' | 'if its condition holds' | 'may match' | 'also matches'

/** By load balancer, and on each the best match first. */
export function routesTaking({ hostname, pathname }: URL, routes: readonly MapRoute[]): Map<MapRoute, Fit> {
  const name = hostname.replace(/\.$/, '')
  const named = new Set(routes.filter(route => route.host === '' || takesHost(route, name)))
  const objects = new Set([...named].map(({ object }) => object))
  const isFallback = ({ host, matchers, object }: MapRoute): boolean =>
    host === undefined && matchers.length === 0 && objects.has(object)
  const onHost = routes.filter(route => route.takes === 'requests' && (named.has(route) || isFallback(route)))

  const fits = new Map<MapRoute, Fit>()
  for (const own of groupBy(onHost, ({ balancer }) => balancer).values()) {
    let best: MapRoute | undefined
    for (const route of own.sort(outranks)) {
      const answers = route.matchers.map(matcher => takesPath(matcher, pathname))
      const takesAll = answers.length === 0 && (route.targets.length > 0 || route.answer !== undefined)
      if (!takesAll && answers.every(answer => answer === false)) continue
      const isSure = takesAll || answers.includes(true)
      const isBehind = route.reach === 'unserved' || (best !== undefined && outranks(route, best) > 0)
      const fit = isBehind
        ? 'also matches'
        : !isSure
          ? 'may match'
          : route.condition
            ? 'if its condition holds'
            : 'best match'
      if (fit === 'best match') best ??= route
      fits.set(route, fit)
    }
  }
  return fits
}
