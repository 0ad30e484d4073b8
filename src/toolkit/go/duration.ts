import { sumOf } from '../../util/collections.js'

const SECONDS: Readonly<Record<string, number>> = { h: 3600, m: 60, s: 1, ms: 1e-3, us: 1e-6, µs: 1e-6, ns: 1e-9 }
const PART = /(\d+(?:\.\d*)?|\.\d+)(h|ms|m|s|us|µs|ns)/gy

/** A Go duration, in seconds. Nothing, for any other text. */
export function goSeconds(text: string): number | undefined {
  const bare = text.replace(/^\+/, '')
  const parts = [...bare.matchAll(PART)]
  if (parts.map(([whole]) => whole).join('') !== bare) return undefined
  return sumOf(parts, ([, amount, unit = '']) => Number(amount) * (SECONDS[unit] ?? 0))
}
