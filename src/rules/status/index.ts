import type { RuleSet } from '../../model/rule.js'
import { addressNeverPublished } from './never-published.js'
import { controllerOutOfScope } from './out-of-scope.js'

export const statusRules: RuleSet = {
  id: 'status',
  title: 'Getting an address',
  rules: [controllerOutOfScope, addressNeverPublished],
}
