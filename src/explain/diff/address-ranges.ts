import ipaddr from 'ipaddr.js'
import { concat } from '../../util/collections.js'

/** Sets of addresses, so that lists which are spelt differently can be compared. */

type Span = readonly [first: bigint, last: bigint]

/** Sorted, and no two touch. IPv6 lies above IPv4. */
export type Addresses = readonly Span[]

const IPV6_START = 2n ** 33n

function spanOf(text: string): Span | undefined {
  const range = text.includes('/') ? text.trim() : `${text.trim()}/${text.includes(':') ? 128 : 32}`
  if (!ipaddr.isValidCIDR(range)) return undefined
  const [address, bits] = ipaddr.parseCIDR(range)
  const bytes = address.toByteArray()
  const size = 2n ** BigInt(bytes.length * 8 - bits)
  const value = bytes.reduce((sum, byte) => sum * 256n + BigInt(byte), 0n)
  const first = value - (value % size) + (address.kind() === 'ipv6' ? IPV6_START : 0n)
  return [first, first + size - 1n]
}

function merged(spans: readonly Span[]): Addresses {
  const result: [bigint, bigint][] = []
  for (const [first, last] of spans.toSorted(([a], [b]) => Number(a - b))) {
    const previous = result.at(-1)
    if (!previous || first > previous[1] + 1n) result.push([first, last])
    else if (last > previous[1]) previous[1] = last
  }
  return result
}

/** Undefined if one is no address or CIDR range. */
export function addressesOf(ranges: readonly string[]): Addresses | undefined {
  const spans = ranges.map(spanOf)
  return spans.every(span => span !== undefined) ? merged(spans) : undefined
}

export function common(a: Addresses, b: Addresses): Addresses {
  return concat(a, ([first, last]) =>
    b
      .filter(([from, to]) => from <= last && to >= first)
      .map(([from, to]): Span => [from > first ? from : first, to < last ? to : last]),
  )
}

export function union(a: Addresses, b: Addresses): Addresses {
  return merged([...a, ...b])
}

export function isWithin(inner: Addresses, outer: Addresses): boolean {
  return inner.every(([first, last]) => outer.some(([from, to]) => from <= first && last <= to))
}
