import type { Override, Policy } from '../model/policy.js'
import type { ClusterStore } from '../store/store.js'

const DAY_MS = 86_400_000
export const SOON_DAYS = 14

export interface Lapsing {
  readonly override: Override
  readonly state: 'expired' | 'expiring'
  /** Milliseconds since the epoch. */
  readonly expires: number
}

export function hasExpired({ expires = Infinity }: Override, now: number): boolean {
  return expires <= now
}

export function stateOf(override: Override, now: number): 'permanent' | 'current' | Lapsing['state'] {
  if (override.expires === undefined) return 'permanent'
  if (hasExpired(override, now)) return 'expired'
  return hasExpired(override, now + SOON_DAYS * DAY_MS) ? 'expiring' : 'current'
}

/** Changes whenever the findings on stored objects may: with the store, and when an override expires. */
export function revisionAt({ revision, policy }: ClusterStore, now: number): string {
  return `${revision} ${policy.overrides.filter(override => hasExpired(override, now)).length}`
}

/** The overrides that have expired or soon will, the earliest first. */
export function lapsingOverrides({ overrides }: Pick<Policy, 'overrides'>, now: number): Lapsing[] {
  return overrides
    .flatMap((override): Lapsing[] => {
      const { expires = Infinity } = override
      const state = stateOf(override, now)
      return state === 'expired' || state === 'expiring' ? [{ override, expires, state }] : []
    })
    .sort((a, b) => a.expires - b.expires)
}

/** As the policy has it: a date holds to its end. */
export function describeLapse({ override, state, expires }: Lapsing): string {
  const when =
    expires % DAY_MS === 0
      ? `after ${new Date(expires - 1).toISOString().slice(0, 10)}`
      : `at ${new Date(expires).toISOString().slice(0, 19)}Z`
  return `The exception (${override.label}) ${state === 'expired' ? 'expired' : 'expires'} ${when}.`
}
