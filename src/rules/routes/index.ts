import type { RuleSet } from '../../model/rule.js'
import { duplicateRoute } from './duplicate-route.js'
import { routeTakeover } from './route-takeover.js'

export const routeRules: RuleSet = { id: 'routes', title: 'Routes', rules: [duplicateRoute, routeTakeover] }
