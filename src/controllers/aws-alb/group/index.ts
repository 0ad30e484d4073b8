import type { Indexer } from '../../../model/indexes.js'
import type { Rule } from '../../../model/rule.js'

export const groupRules: readonly Rule[] = []
export const groupIndexes: readonly Indexer[] = []
