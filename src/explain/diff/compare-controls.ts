import type { Controls, Limit, LimitType, Protection, ProtectionType } from '../../model/controls.js'
import { concat, distinct, mapDefined, NONE } from '../../util/collections.js'
import { compareText, listOf } from '../../util/text.js'
import { addressesOf, common, isWithin, union, type Addresses } from './address-ranges.js'
import type { Difference } from './difference.js'
import { both, type Pair } from './side.js'

/** Who may pass, and within which limits. */

const PROTECTIONS = new Map<ProtectionType, string>([
  ['basic-auth', 'basic authentication'],
  ['external-auth', 'external authentication'],
  ['token-auth', 'token authentication'],
  ['client-certificate', 'client certificate'],
  ['allow-list', 'allow-list'],
  ['deny-list', 'deny-list'],
  ['waf', 'web application firewall'],
  ['rate-limit', 'rate limit'],
])

const LIMITS = new Map<LimitType, string>([
  ['body-size', 'body size'],
  ['request-timeout', 'request timeout'],
  ['read-timeout', 'read timeout'],
  ['send-timeout', 'send timeout'],
  ['connect-timeout', 'connect timeout'],
])

const EVERY_IPV4 = addressesOf(['0.0.0.0/0']) ?? NONE

/** A request must be in every allow-list, and in no deny-list. */
function addressesIn(lists: readonly Protection[]): Addresses | undefined {
  const sets = lists.map(({ ranges }) => ranges && addressesOf(ranges))
  if (sets.length === 0 || !sets.every(set => set !== undefined)) return undefined
  return sets.reduce(lists[0]?.type === 'allow-list' ? common : union)
}

function inEffect({ protections }: Controls, type: ProtectionType): Protection[] {
  const ofType = protections.filter(found => found.type === type)
  const admitsAll = (list: Protection): boolean => isWithin(EVERY_IPV4, addressesIn([list]) ?? NONE)
  return type === 'allow-list' ? ofType.filter(list => !admitsAll(list)) : ofType
}

function detailsOf(protections: readonly Protection[]): string[] {
  const details = mapDefined(protections, ({ ranges, against }) =>
    ranges ? listOf(ranges.toSorted(compareText)) : against,
  )
  return distinct(details).sort(compareText)
}

function compareProtection(name: string, found: Pair<readonly Protection[]>): Difference | undefined {
  const { before, after } = found
  if (before.length + after.length === 0) return undefined
  const details = both(found, detailsOf)
  const words = both(found, own =>
    own.length === 0 ? `no ${name}` : [name, ...detailsOf(own).map(detail => `(${detail})`)].join(' '),
  )
  const difference = { aspect: 'access', ...words } as const
  if (before.length === 0 || after.length === 0)
    return {
      ...difference,
      effect: after.length === 0 ? 'loses-protection' : 'alters',
      silentSide: after.length === 0 ? 'after' : 'before',
    }
  const addresses = both(found, addressesIn)
  if (addresses.before && addresses.after) {
    const [grows, shrinks] = [
      !isWithin(addresses.after, addresses.before),
      !isWithin(addresses.before, addresses.after),
    ]
    const opens = before[0]?.type === 'allow-list' ? grows : shrinks
    return grows || shrinks ? { ...difference, effect: opens ? 'loses-protection' : 'alters' } : undefined
  }
  if (words.before === words.after) return undefined
  const isComparable = [details.before, details.after].every(own => own.length > 0 && !own[0]?.startsWith('Secret '))
  return {
    ...difference,
    effect: 'alters',
    doubt: isComparable ? undefined : 'Whether both admit the same clients cannot be seen.',
  }
}

export function compareAccess(controls: Pair<Controls>): Difference[] {
  return mapDefined(PROTECTIONS, ([type, name]) =>
    compareProtection(
      name,
      both(controls, own => inEffect(own, type)),
    ),
  )
}

function describeAmount(type: LimitType, value: number): string {
  if (type !== 'body-size') return `${value} s`
  const [size, unit] = [[2 ** 30, 'GiB'] as const, [2 ** 20, 'MiB'] as const, [2 ** 10, 'KiB'] as const].find(
    ([size]) => value >= size && value % size === 0,
  ) ?? [1, 'bytes']
  return `${value / size} ${unit}`
}

function describeLimit(type: LimitType, name: string, limit: Limit | undefined): string {
  if (!limit) return `${name} not known`
  const amount = limit.value === Infinity ? 'unlimited' : describeAmount(type, limit.value)
  return `${name} ${amount}${limit.isDefault ? ' (the default)' : ''}`
}

const LIMIT_UNSEEN = 'The controller on one side, or its limit, is not known.'

/** Stock values against unknown ones have one cause, and so one entry. */
export function compareLimits(controls: Pair<Controls>): Difference[] {
  const loneStockOf = (own: Controls, other: Controls): [LimitType, string][] =>
    [...LIMITS].filter(([type]) => own.limits[type]?.isDefault && !other.limits[type])
  const stock = {
    before: loneStockOf(controls.before, controls.after),
    after: loneStockOf(controls.after, controls.before),
  }
  const merged = mapDefined(['before', 'after'] as const, (side): Difference | undefined => {
    // A limit that is not known on one side matters only against one that bites on the other.
    const values = mapDefined(stock[side], ([type, name]) => {
      const value = controls[side].limits[type]?.value ?? Infinity
      return value === Infinity ? undefined : `${name} ${describeAmount(type, value)}`
    })
    const words = {
      before: 'not known',
      after: 'not known',
      [side]: `${listOf(values, 'and', Infinity)} (the default)`,
    }
    return values.length > 0 ? { aspect: 'limits', ...words, effect: 'alters', doubt: LIMIT_UNSEEN } : undefined
  })
  const single = concat(LIMITS, ([type, name]): Difference[] => {
    const limits = both(controls, ({ limits }) => limits[type])
    const { before, after } = limits
    if (before?.value === after?.value) return []
    if ((!before || !after) && (before ?? after)?.isDefault) return []
    return [
      {
        aspect: 'limits',
        ...both(limits, limit => describeLimit(type, name, limit)),
        effect: 'alters',
        silentSide: after?.isDefault === before?.isDefault ? undefined : after?.isDefault ? 'after' : 'before',
        doubt: before && after ? undefined : LIMIT_UNSEEN,
      },
    ]
  })
  return [...single, ...merged]
}
