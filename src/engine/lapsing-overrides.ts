import type { Override, Policy } from '../model/policy.js'

const DAY_MS = 86_400_000
export const SOON_DAYS = 14

export interface Lapsing {
  readonly override: Override
  readonly state: 'expired' | 'expiring'
  /** Milliseconds since the epoch. */
  readonly expires: number
}

/** The overrides that have expired or soon will, the earliest first. */
export function lapsingOverrides({ overrides }: Pick<Policy, 'overrides'>, now: number): Lapsing[] {
  return overrides
    .flatMap((override): Lapsing[] => {
      const { expires = Infinity } = override
      if (expires > now + SOON_DAYS * DAY_MS) return []
      return [{ override, expires, state: expires <= now ? 'expired' : 'expiring' }]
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
