import type { Plugin } from '../../model/plugin.js'
import { policiesByTarget } from './controls/policies.js'
import { VENDOR_KINDS } from './controls/vendors.js'
import { frontOf } from './exposure.js'
import { factsOf } from './facts.js'
import { balancerConfigurationKind, servicesByGateway } from './gateway-services.js'
import { keyPairs, listenerOrders, orderedSecrets } from './key-pairs.js'
import { kinds } from './kinds.js'
import { indexes } from './lookups.js'
import { attachmentRules } from './rules/attachment/index.js'
import { conflictExtensions, conflictRules, rivalIndexes } from './rules/conflicts/index.js'
import { dialectRules } from './rules/dialects/index.js'
import { guardrailRules } from './rules/guardrails/index.js'
import { listenerRules } from './rules/listeners/index.js'
import { referenceRules } from './rules/references/index.js'
import { sideUsersOf } from './rules/references/unresolved.js'

export const gatewayApi: Plugin = {
  id: 'gateway-api',
  title: 'Gateway API',
  kinds,
  settingsKinds: [...VENDOR_KINDS.map(({ kind }) => kind), balancerConfigurationKind],
  indexes: [...rivalIndexes, ...indexes, listenerOrders, policiesByTarget, servicesByGateway],
  dependents: sideUsersOf,
  factsOf,
  frontOf,
  keyPairs,
  orderedSecrets,
  extensions: conflictExtensions,
  rules: [
    ...dialectRules,
    ...attachmentRules,
    ...referenceRules,
    ...listenerRules,
    ...conflictRules,
    ...guardrailRules,
  ],
}
