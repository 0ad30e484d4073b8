import type { HttpRequest } from '../../model/request.js'
import type { Need, PathMatcher } from '../../model/route.js'
import { re2Pattern } from '../../toolkit/regex/re2.js'
import { samplesOf } from '../../toolkit/regex/samples.js'
import { withoutFinalSlash } from '../../toolkit/routing/requests.js'
import { concat, distinct, distinctBy, groupBy, NONE } from '../../util/collections.js'
import { compareText } from '../../util/text.js'
import type { Endpoint, Site } from './handling.js'

/** The requests that can tell two configurations of one host apart. */

export type Shape = Pick<PathMatcher, 'type' | 'value' | 'ignoresCase'>

export const ANY = 'any-other'
/** With more routes on a host, only those of changed objects get their edges tried. */
export const MOST_ROUTES_IN_FULL = 200
/** How many pairs are tried: of a pattern and a path, or of a path and a set of headers. */
const MOST_PAIRS = 2000
const MOST_COMBINED_ROUTES = 8
const MOST_COMBINATIONS = 64
const OTHER_METHODS = ['POST', 'DELETE']
const USUAL: readonly Endpoint[] = [
  { scheme: 'https', port: 443 },
  { scheme: 'http', port: 80 },
]
// Proxies clean or refuse anything else before they match it.
const SENDABLE = /^(?!.*\/\/)(?!.*\/\.\.?(?:\/|$))\/[\w!$%&'()*+,./:;=@|~-]*$/

/** Names that a host or a wildcard stands for. Controllers differ in how many labels a wildcard covers. */
export function namesFor(host: string): string[] {
  if (!host) return [`${ANY}.invalid`]
  const name = host.replace(/\*/g, ANY).replace(/\?/g, 'x')
  return host.startsWith('*.') ? [name, `deeper.${name}`] : [name]
}

function isPattern({ type }: Shape): boolean {
  return type.startsWith('regex')
}

function samplePaths(matcher: Shape): string[] {
  const { type, value } = matcher
  if (type === 'glob') return ['x', '', 'x/y'].map(filling => value.replace(/\*/g, filling).replace(/\?/g, 'x'))
  if (!isPattern(matcher)) return [value || '/']
  const samples = samplesOf(value).map(sample => (sample.startsWith('/') ? sample : `/${sample}`))
  return type === 'regex-search' ? [...samples, ...samples.slice(0, 1).map(sample => `/${ANY}${sample}`)] : samples
}

function edgesOf(path: string): string[] {
  const bare = withoutFinalSlash(path)
  const otherCase = bare === bare.toUpperCase() ? bare.toLowerCase() : bare.toUpperCase()
  // A longer segment is tried twice, as another route may happen to take the first.
  const longer = [`${bare}x`, `${bare}x/${ANY}`, `${bare}-${ANY}`]
  return [path, bare, `${bare}/`, `${bare}/${ANY}`, ...longer, otherCase, `${otherCase}/${ANY}`]
}

/** Paths that a pattern and another route both take, such as `/api/x.php`. Only there does their rank show. */
function overlapsOf(matchers: readonly Shape[]): string[] {
  const patterns = matchers.filter(found => isPattern(found) || found.type === 'glob')
  const starts = distinct(concat(matchers, found => samplePaths(found).slice(0, 2)).map(withoutFinalSlash))
  return concat(patterns.slice(0, Math.ceil(MOST_PAIRS / starts.length)), found => {
    const runnable = re2Pattern(
      `${found.ignoresCase ? '(?i)' : ''}${found.type === 'regex-search' ? '' : '^'}(?:${found.value})`,
    )
    const tails = distinct(
      concat(samplePaths(found).slice(0, 3), sample => [sample, sample.slice(sample.lastIndexOf('/'))]),
    )
    const paths = concat(starts, start => tails.map(tail => start + tail))
    return found.type === 'glob' ? paths : paths.filter(path => runnable?.finds(path))
  })
}

/** One path each for some of a crowded host's routes: first those that a changed route may take over. */
function nearestOf(others: readonly Shape[], changed: readonly Shape[]): string[] {
  const tests = changed.slice(0, MOST_ROUTES_IN_FULL).map(found => {
    const pattern = isPattern(found) ? re2Pattern(`(?i)${found.value}`) : undefined
    return (path: string): boolean => pattern?.finds(path) ?? path.startsWith(found.value.replace(/[*?].*/s, ''))
  })
  const paths = concat(others, matcher => samplePaths(matcher).slice(0, 1))
  return distinct([...paths.filter(path => tests.some(takes => takes(path))), ...paths]).slice(0, MOST_ROUTES_IN_FULL)
}

function pathsOf(inFull: readonly Shape[], others: readonly Shape[]): string[] {
  const paths = [
    ...concat(inFull, matcher => samplePaths(matcher).slice(0, 1)),
    '/',
    `/${ANY}`,
    ...concat(concat(inFull, samplePaths), edgesOf),
    ...overlapsOf(inFull),
    ...nearestOf(others, inFull),
  ]
  return distinct(paths).filter(path => SENDABLE.test(path))
}

type Variant = readonly Need[]

function partOf({ part, name }: Need): string {
  return `${part} ${name.toLowerCase()}`
}

function isHost(need: Need): boolean {
  return partOf(need) === 'header host'
}

/** The values that meet a need, and then some that nearly do. */
function valuesOf(need: Need): { meeting: Need[]; near: Need[] } {
  const { part, value = 'x', isRegex } = need
  const meeting = isRegex ? samplesOf(value).filter(Boolean).slice(0, 3) : [value]
  const [first = 'x'] = meeting
  const near = part === 'method' ? OTHER_METHODS : [`${first}x`, `x${first}`, first.toUpperCase()]
  const asNeed = (text: string): Need => ({ part, name: need.name, value: text })
  return { meeting: meeting.map(asNeed), near: near.map(asNeed) }
}

function wholeOf(needs: readonly Need[]): Variant {
  return distinctBy(
    concat(needs, need => valuesOf(need).meeting),
    partOf,
  )
}

/** All of a route's needs together, then each alone, each left out, and each with its other values. */
function variantsOf(needs: readonly Need[]): Variant[] {
  const whole = wholeOf(needs)
  const without = (need: Need): Need[] => whole.filter(other => partOf(other) !== partOf(need))
  return [
    whole,
    ...concat(needs, need => {
      const { meeting, near } = valuesOf(need)
      return [...meeting.map(one => [one]), without(need), ...[...meeting, ...near].map(one => [...without(need), one])]
    }),
  ]
}

function keyOf(variant: Variant): string {
  return variant
    .map(need => `${partOf(need)}=${need.value ?? ''}`)
    .sort(compareText)
    .join('\n')
}

/**
 * A route may show only in a request that meets its condition and another's, or that misses the other's. So the values
 * of all routes are mixed in every way, or where that is too much, the routes are taken in pairs.
 */
function combinationsOf(routes: readonly (readonly Need[])[]): Variant[] {
  const choices = concat(routes.flat(), need => {
    const { meeting, near } = valuesOf(need)
    return need.part === 'method' ? [...meeting, ...near] : meeting
  })
  const axes = [...groupBy(choices, partOf).values()].map(same => distinctBy(same, ({ value }) => value))
  if (axes.reduce((count, { length }) => count * (length + 1), 1) <= MOST_COMBINATIONS)
    return axes.reduce<Variant[]>(
      (rows, axis) => [...rows, ...concat(axis, need => rows.map(row => [...row, need]))],
      [NONE],
    )
  const wholes = distinctBy(routes.map(wholeOf), keyOf)
  return concat(wholes.length > MOST_COMBINED_ROUTES ? NONE : wholes, a =>
    wholes.map(b => distinctBy([...a, ...b], partOf)),
  )
}

function withVariant(request: HttpRequest, variant: Variant): HttpRequest {
  const byPart = groupBy(variant, ({ part }) => part)
  const entries = (part: Need['part']): [string, string][] =>
    (byPart.get(part) ?? NONE).map(({ name, value = '' }) => [part === 'header' ? name.toLowerCase() : name, value])
  return {
    ...request,
    method: entries('method')[0]?.[1] ?? 'GET',
    headers: new Map(entries('header')),
    query: new URLSearchParams(entries('query')).toString() || undefined,
  }
}

/** The sites are those of both sides. Of each URL, the plain request comes before those with more to them. */
export function requestsFor(
  host: string,
  sites: readonly Site[],
  isChanged: (site: Site) => boolean,
  singledOut: readonly Shape[] = NONE,
): HttpRequest[] {
  const isCrowded = concat(sites, ({ set }) => set.routes).length > 2 * MOST_ROUTES_IN_FULL
  const inFull = isCrowded ? sites.filter(isChanged) : sites
  const matchersIn = (some: readonly Site[]): PathMatcher[] =>
    distinctBy(
      concat(some, site => site.matchers()),
      ({ type, value }) => `${type} ${value}`,
    ).sort((a, b) => compareText(a.value, b.value))
  const paths = pathsOf([...matchersIn(inFull), ...singledOut], isCrowded ? matchersIn(sites) : NONE)

  const routes = concat(inFull, site => site.set.routes.map(route => ({ site, route, needs: site.needs(route) })))
  // A client always sends the URL's own host.
  const always: Variant = routes.some(({ needs }) => needs.some(isHost))
    ? [{ part: 'header', name: 'host', value: host }]
    : NONE
  const conditional = routes
    .map(own => ({ ...own, needs: own.needs.filter(need => !isHost(need)) }))
    .filter(({ needs }) => needs.length > 0)
    .map(({ site, route, needs }) => ({
      needs,
      variants: variantsOf(needs),
      paths: new Set(
        pathsOf(
          site.matchers().filter(({ field }) => field === route.field),
          NONE,
        ),
      ),
    }))
  const combined = combinationsOf(conditional.map(({ needs }) => needs))
  const variantsAmong = (some: typeof conditional): Variant[] =>
    distinctBy([NONE, ...concat(some, ({ variants }) => variants), ...combined], keyOf)
  const all = variantsAmong(conditional)
  const variantsAt = (path: string): Variant[] =>
    all.length * paths.length <= MOST_PAIRS ? all : variantsAmong(conditional.filter(own => own.paths.has(path)))

  const endpoints = distinctBy(
    [...USUAL, ...concat(sites, site => site.endpoints())],
    ({ scheme, port }) => `${scheme} ${port}`,
  )
  return concat(endpoints, endpoint =>
    concat(paths, path =>
      variantsAt(path).map(variant => withVariant({ ...endpoint, host, path }, [...always, ...variant])),
    ),
  )
}
