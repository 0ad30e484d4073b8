import { hash } from 'node:crypto'
import type { RuleLock } from '../../engine/locks.js'
import type { Rule } from '../../model/rule.js'
import { groupBy } from '../../util/collections.js'
import { perRecord } from '../../util/memo.js'
import { EVERYTHING, tag, tagOf, type Reservation } from './reservation.js'

// An object with any number of hosts costs at most this many writes. Replicas must agree on it.
export const SHARDS_PER_FAMILY = 16

// The first release drops all of a Lease that holds any other kind, so the others have Leases of their own.
const FIRST_FAMILY = ['Ingress', 'Service']

// Two keys with one hash cost a needless comparison, and at worst a retry.
const KEY_LENGTH = 7
const VARIANT_LENGTH = 4

/** A want is the hash of a lock's name and key, followed by that of its variant if it has one. */
function wantOf({ lock: { name, key, variant } }: RuleLock): string {
  const short = (text: string, length: number): string => hash('sha256', text, 'base64url').slice(0, length)
  return short(`${name}\n${key}`, KEY_LENGTH) + (variant === undefined ? '' : short(variant, VARIANT_LENGTH))
}

function keyOfWant(want: string): string {
  return want.slice(0, KEY_LENGTH)
}

function contest(a: string, b: string): boolean {
  return keyOfWant(a) === keyOfWant(b) && (a !== b || a.length === KEY_LENGTH)
}

const wantsIn = perRecord((reservation: Reservation) => tagOf(reservation, 'wants')?.split(' ') ?? [])

export function contestEachOther(a: Reservation, b: Reservation): boolean {
  const byKey = groupBy(wantsIn(a), keyOfWant)
  return wantsIn(b).some(theirs => byKey.get(keyOfWant(theirs))?.some(mine => contest(mine, theirs)))
}

/** What one request wants in one shard. */
export class Wants {
  /** Hashes of its locks' names. */
  readonly names = new Set<string>()
  readonly #rules = new Map<string, Rule>()
  readonly #byKey = new Map<string, string[]>()

  private constructor(readonly shard: number) {}

  /** In the one order in which every request takes its shards. */
  static byShard(kindId: string, locks: readonly RuleLock[]): Wants[] {
    const shards = new Map<number, Wants>()
    for (const [name, named] of groupBy(locks, ({ lock }) => lock.name)) {
      const first = FIRST_FAMILY.includes(named[0]?.against ?? kindId) ? 0 : SHARDS_PER_FAMILY
      const digest = hash('sha256', name, 'buffer')
      const shard = first + (digest.readUInt8(0) % SHARDS_PER_FAMILY)
      const wants = shards.get(shard) ?? new Wants(shard)
      shards.set(shard, wants)
      wants.names.add(digest.toString('base64url', 1, 7))
      for (const lock of named) wants.#add(wantOf(lock), lock.rule)
    }
    return [...shards.values()].sort((a, b) => a.shard - b.shard)
  }

  /** The `locks` of its reservation. */
  get spelled(): string[] {
    return [...this.names, tag('wants', [...this.#rules.keys()].join(' '))]
  }

  get rules(): Rule[] {
    return [...new Set(this.#rules.values())]
  }

  sharesLock({ locks }: Reservation): boolean {
    return locks.some(name => this.names.has(name))
  }

  /** Those of its wants that a reservation contests. One of the first release contests all, if it shares a lock. */
  contestedBy(reservation: Reservation): string[] {
    const theirs = wantsIn(reservation)
    if (theirs.length === 0) return this.sharesLock(reservation) ? [...this.#rules.keys()] : []
    if (theirs[0] === EVERYTHING) return [...this.#rules.keys()]
    const contested: string[] = []
    for (const want of theirs)
      for (const mine of this.#byKey.get(keyOfWant(want)) ?? []) if (contest(mine, want)) contested.push(mine)
    return contested
  }

  rulesAgainst(reservation: Reservation): Rule[] {
    return [...new Set(this.contestedBy(reservation).flatMap(want => this.#rules.get(want) ?? []))]
  }

  /** What the holders must not take again while this request waits for them. */
  barring(holders: readonly Reservation[]): string {
    const wants = holders.flatMap(holder => {
      const contested = this.contestedBy(holder)
      // The conflict is between different keys, as when a pattern hides a path.
      return contested.length > 0 ? contested : wantsIn(holder).filter(want => want.length === KEY_LENGTH)
    })
    return tag('wants', [...new Set(wants)].join(' '))
  }

  #add(want: string, rule: Rule): void {
    if (this.#rules.has(want)) return
    this.#rules.set(want, rule)
    this.#byKey.set(keyOfWant(want), [...(this.#byKey.get(keyOfWant(want)) ?? []), want])
  }
}
