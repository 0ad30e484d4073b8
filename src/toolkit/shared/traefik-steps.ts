import { isIP } from 'node:net'
import type { Controls } from '../../model/controls.js'
import type { Release } from '../../model/installation.js'
import type { HttpRequest, Outcome } from '../../model/request.js'
import { cidr } from '../annotations/values.js'
import { replaceAsGo } from '../hops/rewrites.js'
import { textAt, textsAt, valueAt } from '../hops/spec-values.js'
import { isBefore } from '../installation/releases.js'
import { re2Pattern, re2Problem } from '../regex/re2.js'
import { samplesOf } from '../regex/samples.js'
import { urlOf, usualPort } from '../routing/outcomes.js'

/** What Traefik's middlewares do to the URL of a request. Source: traefik/traefik pkg/middlewares. */

export interface Step {
  /** The key in a Middleware's spec, and what stands under it. */
  readonly type: string
  readonly config: unknown
  readonly key: string
  readonly namespace: string
  readonly release?: Release | undefined
}

/** The path for the next step, or Traefik's own answer. Undefined where that cannot be told. */
type Result = string | Outcome | undefined
/** Without a request, no step redirects. */
type Change = (path: string, config: unknown, request: HttpRequest | undefined) => Result

function rooted(path: string): string {
  return path === '' || path.startsWith('/') ? path : `/${path}`
}

function stripped(path: string, prefix: string | undefined): string {
  return prefix === undefined ? path : rooted(path.slice(prefix.length))
}

function redirected(config: unknown, request: HttpRequest, location: string): Outcome {
  const [forGet, forOthers] = valueAt(config, 'permanent') ? [301, 308] : [302, 307]
  return { status: (request.method ?? 'GET') === 'GET' ? forGet : forOthers, location }
}

/** A fix came out on three lines of releases. */
function hasFix(release: Release | undefined, firsts: readonly [string, string, string]): boolean | undefined {
  const line = `${release?.numbers.slice(0, 2).join('.') ?? ''}.`
  const isOlder = isBefore(release, firsts.find(first => first.startsWith(line)) ?? firsts[2])
  return isOlder === undefined ? undefined : !isOlder
}

/** A step may leave `//` or `..` in a path. Releases pass it on, clean it, or refuse the request. */
function checked(path: string, { type, release }: Step): Result {
  const isStrip = type.startsWith('strip')
  if (!/\/\/|\/\.\.?(\/|$)/.test(path) || !(isStrip || type === 'replacePathRegex')) return path
  const refuses = hasFix(release, isStrip ? ['2.11.48', '3.6.19', '3.7.3'] : ['2.11.52', '3.6.23', '3.7.7'])
  if (refuses !== false) return refuses && { status: 400 }
  if (!isStrip || !hasFix(release, ['2.11.43', '3.6.14', '3.7.0'])) return path
  return path.includes('/.') ? undefined : path.replace(/\/+/g, '/')
}

export const CHANGES: ReadonlyMap<string, Change> = new Map<string, Change>([
  [
    'stripPrefix',
    (path, config) => {
      const prefixes = textsAt(config, 'prefixes').map(prefix => prefix.trim())
      const prefix = prefixes.find(one => path.startsWith(one))
      return stripped(path, prefix) || (prefix !== undefined && valueAt(config, 'forceSlash') ? '/' : '')
    },
  ],
  [
    'stripPrefixRegex',
    (path, config) => {
      for (const source of textsAt(config, 'regex')) {
        const pattern = re2Pattern(source.trim())
        if (!pattern) return undefined
        const [match] = pattern.matchesIn(path)
        const prefix = match?.captures[0]
        if (prefix && path.startsWith(prefix)) return stripped(path, prefix)
      }
      return path
    },
  ],
  ['addPrefix', (path, config) => rooted(textAt(config, 'prefix') + path)],
  ['replacePath', (_path, config) => textAt(config, 'path').replaceAll('?', '%3F')],
  [
    'replacePathRegex',
    (path, config) => replaceAsGo(path, textAt(config, 'regex').trim(), textAt(config, 'replacement').trim()),
  ],
  [
    'redirectScheme',
    (path, config, request) => {
      const scheme = textAt(config, 'scheme')
      const port = Number(textAt(config, 'port') || usualPort(scheme))
      if (!request) return path
      const location = urlOf({ ...request, scheme, port })
      return location === urlOf(request) ? path : redirected(config, request, location)
    },
  ],
  [
    'redirectRegex',
    (path, config, request) => {
      if (!request) return path
      const location = replaceAsGo(urlOf(request), textAt(config, 'regex'), textAt(config, 'replacement'))
      if (!location) return undefined
      return location === urlOf(request) ? path : redirected(config, request, location)
    },
  ],
])

/** The paths on which a step acts, if not on all. */
export function singledOutBy({ type, config }: Step): NonNullable<Controls['singledOut']> {
  const sources = [textAt(config, 'regex'), ...textsAt(config, 'regex')].filter(Boolean)
  if (type === 'stripPrefix')
    return textsAt(config, 'prefixes').map(value => ({ type: 'characters', value: value.trim() }))
  if (type !== 'redirectRegex')
    return type.endsWith('Regex') ? sources.map(value => ({ type: 'regex-search', value })) : []
  return sources.flatMap(samplesOf).map(url => ({ type: 'characters', value: url.replace(/^(?:.*?\/\/)?[^/]*/, '') }))
}

/** Whether Traefik cannot build it, and so drops each router that names it. */
export function isRefused({ type, config }: Pick<Step, 'type' | 'config'>): boolean {
  if (/^ip(Allow|White)List$/.test(type)) {
    const ranges = textsAt(config, 'sourceRange').map(range => range.trim())
    return ranges.length === 0 || ranges.some(range => !isIP(range) && !cidr.parse(range).ok)
  }
  if (type.endsWith('Regex')) return [textAt(config, 'regex'), ...textsAt(config, 'regex')].some(re2Problem)
  const needed = { addPrefix: 'prefix', redirectScheme: 'scheme', basicAuth: 'secret', digestAuth: 'secret' }
  const key = textAt(needed, type)
  return key !== '' && !textAt(config, key)
}

// Each step may make the path longer for the next.
const LONGEST_PATH = 1000

/** What comes of a path, and the steps that it reaches. */
export function pass(steps: readonly Step[], start: string, request?: HttpRequest): [Result, readonly Step[]] {
  let path = start
  for (const [index, step] of steps.entries()) {
    const change = CHANGES.get(step.type)
    if (!change) continue
    if (path.length > LONGEST_PATH || path !== rooted(path)) return [undefined, steps]
    const changed = change(path, step.config, request && { ...request, path: path || '/' })
    const result = typeof changed === 'string' && changed !== path ? checked(changed, step) : changed
    if (typeof result !== 'string') return [result, result ? steps.slice(0, index + 1) : steps]
    path = result
  }
  return [path === rooted(path) ? path || '/' : undefined, steps]
}
