import type { RuleSet } from '../model/rule.js'
import { routeRules } from './routes/index.js'

/** The rules that hold for every controller. */
export const generalRules: readonly RuleSet[] = [routeRules]
