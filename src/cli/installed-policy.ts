import { isDeepStrictEqual } from 'node:util'
import { parsePolicy } from '../input/policy.js'
import type { Api } from '../kube/api.js'
import { ClusterError } from '../kube/credentials.js'
import { findInstalledPolicy, type InstalledPolicy } from '../kube/installed-policy.js'
import type { Catalogue } from '../model/catalogue.js'
import type { Policy } from '../model/policy.js'
import { messageOf } from '../util/text.js'

export async function loadInstalledPolicy(api: Api, catalogue: Catalogue): Promise<{ policy: Policy; origin: string }> {
  const { origin, text } = await findInstalledPolicy(api).catch((error: unknown) => {
    throw new ClusterError(`cannot read the installed policy: ${messageOf(error)}. Give a file with --policy instead.`)
  })
  return { policy: parsePolicy(origin, text, catalogue), origin }
}

/** No mode changes an audit. Compiled rules cannot be compared, but `why` holds their expressions. */
function essenceOf(policy: Policy): object {
  const customRules = policy.customRules.map(({ id, severity, summary, why }) => [id, severity, summary, why])
  return { ...policy, mode: 'enforce', warnings: [], customRules }
}

/** An audit has no requester, so an override for some users never holds in it. */
function forAnybody(policy: Policy): Policy {
  return { ...policy, overrides: policy.overrides.filter(({ users, groups }) => !(users ?? groups)) }
}

function auditsAlike({ origin, text }: InstalledPolicy, inUse: Policy, catalogue: Catalogue): boolean {
  try {
    const installed = parsePolicy(origin, text, catalogue)
    return isDeepStrictEqual(essenceOf(forAnybody(installed)), essenceOf(forAnybody(inUse)))
  } catch {
    // The replicas may be of another release, which knows other keys.
    return false
  }
}

/** Where the installed policy is, if it can be read and is not the one in use. An audit needs no right to read it. */
export async function otherInstalledPolicy(api: Api, inUse: Policy, catalogue: Catalogue): Promise<string | undefined> {
  const installed = await findInstalledPolicy(api).catch(() => undefined)
  return installed && !auditsAlike(installed, inUse, catalogue) ? installed.origin : undefined
}
