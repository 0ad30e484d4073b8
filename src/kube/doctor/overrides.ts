import { describeLapse, lapsingOverrides } from '../../engine/lapsing-overrides.js'
import type { Policy } from '../../model/policy.js'
import { checksNamed, type Check } from './check.js'

const FIXES = {
  expired: 'It has no effect now. Remove it from the policy, or give it a later date.',
  expiring: 'Mend what it covers, or give it a later date.',
}

export function checkOverrides(policy: Policy, now: number): Check[] {
  return lapsingOverrides(policy, now).map(lapse =>
    checksNamed('policy')('warn', describeLapse(lapse), FIXES[lapse.state]),
  )
}
