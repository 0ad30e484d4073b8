import type { HttpRequest, Outcome, WeightedBackend } from '../../model/request.js'
import { re2Pattern } from '../../toolkit/regex/re2.js'
import { urlOf } from '../../toolkit/routing/outcomes.js'
import { anyHolds } from '../../util/collections.js'
import { globMatches } from '../../util/glob.js'
import type { Action } from './annotations/actions.js'
import type { Condition } from './annotations/conditions.js'
import type { Destination } from './listener-rules.js'

/** What a listener rule's conditions and action make of one request. */

/** An ALB ignores case in header values and queries. */
function fits(glob: string, text: string): boolean {
  return globMatches(glob.toLowerCase(), text.toLowerCase())
}

function hasPair(pair: string, query: string | undefined): boolean {
  const at = pair.indexOf('=')
  const [key, value] = [pair.slice(0, at) || '*', pair.slice(at + 1)]
  return [...new URLSearchParams(query)].some(([name, text]) => fits(key, name) && fits(value, text))
}

/** Undefined for a source address, and for a pattern that cannot be run. */
export function meetsCondition(
  { field, header, values, regexValues }: Condition,
  request: HttpRequest,
): boolean | undefined {
  if (field === 'http-request-method') return values.includes(request.method ?? 'GET')
  if (field === 'query-string') return values.some(pair => hasPair(pair, request.query))
  if (field !== 'http-header') return undefined
  const text = request.headers?.get(header.toLowerCase())
  if (text === undefined) return false
  return anyHolds([
    ...values.map(glob => fits(glob, text)),
    ...regexValues.map(regex => re2Pattern(regex)?.finds(text)),
  ])
}

function locationOf(config: NonNullable<Action['redirectConfig']>, request: HttpRequest): string {
  const { scheme, host, port, path, query = '' } = request
  const parts = new Map([
    ['#{protocol}', scheme],
    ['#{host}', host],
    ['#{port}', String(port)],
    ['#{path}', path.slice(1)],
    ['#{query}', query],
  ])
  const fill = (text: string): string => text.replace(/#\{\w+\}/g, name => parts.get(name) ?? name)
  return urlOf({
    scheme: fill(config.protocol ?? '#{protocol}').toLowerCase(),
    host: fill(config.host ?? '#{host}'),
    port: Number(fill(config.port ?? '#{port}')),
    path: fill(config.path ?? '/#{path}'),
    query: fill(config.query ?? '#{query}'),
  })
}

export function answerOf({ action }: Destination, namespace: string, request: HttpRequest): Outcome | undefined {
  const { type, redirectConfig, fixedResponseConfig, forwardConfig } = action ?? {}
  if (type === 'redirect' && redirectConfig)
    return {
      status: redirectConfig.statusCode === 'HTTP_301' ? 301 : 302,
      location: locationOf(redirectConfig, request),
    }
  if (type === 'fixed-response') return { status: Number(fixedResponseConfig?.statusCode) }
  const [heaviest] = forwardConfig?.targetGroups.toSorted((a, b) => (b.weight ?? 1) - (a.weight ?? 1)) ?? []
  return heaviest?.serviceName === undefined ? undefined : { service: `${namespace}/${heaviest.serviceName}` }
}

export function sharesOf({ action, services }: Destination): WeightedBackend[] | undefined {
  const targets = action?.forwardConfig?.targetGroups.filter(({ serviceName }) => serviceName !== undefined) ?? []
  return services.length > 1
    ? services.map((backend, index) => ({ backend, weight: targets[index]?.weight ?? 1 }))
    : undefined
}
