import type { Controls, Limit, LimitType } from '../../model/controls.js'
import type { Reason } from '../../model/hops.js'
import { goSeconds } from '../go/duration.js'
import { stockLimit } from './controls.js'

/** From the text of a setting to a limit. */

export const NO_LIMIT = stockLimit(Infinity, 'the proxy has no such limit')

export type Given = Reason & { readonly text: string | undefined }

export function given(name: string, text: string | undefined, field: string): Given {
  return { text, because: text ? `${name} is ${text}` : `${name} is not set`, field }
}

/** 0 is no limit. Nothing, for a text that `parse` does not take, or without a text and a stock value. */
export function limitOf(
  { text, because, field }: Given,
  parse: (text: string) => number | undefined,
  stock?: number,
): Limit | undefined {
  if (!text) return stock === undefined ? undefined : stockLimit(stock, because)
  const value = parse(text)
  return value === undefined || Number.isNaN(value) ? undefined : { value: value || Infinity, because, field }
}

export function knownLimits(limits: Readonly<Partial<Record<LimitType, Limit | undefined>>>): Controls['limits'] {
  return Object.fromEntries(Object.entries<Limit | undefined>(limits).filter(([, limit]) => limit))
}

/** A Go duration, or a bare number of seconds. */
export function secondsOrDuration(text: string): number | undefined {
  return /^\d+$/.test(text) ? Number(text) : goSeconds(text)
}

/** A bare number is milliseconds, and there are days too. */
export function haproxySeconds(text: string): number | undefined {
  if (/^\d+$/.test(text)) return Number(text) / 1000
  return /^\d+d$/.test(text) ? parseInt(text) * 86_400 : goSeconds(text)
}

/** `timeout server` runs whenever the backend is silent, in either direction. */
export function haproxyLimits(
  connect: Limit | undefined,
  server: Limit | undefined,
  body: Limit | undefined,
): Controls['limits'] {
  return knownLimits({
    'body-size': body,
    'connect-timeout': connect,
    'read-timeout': server,
    'send-timeout': server,
    'request-timeout': NO_LIMIT,
  })
}
