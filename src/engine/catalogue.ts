import { controllers, unknownController } from '../controllers/index.js'
import type { Controller } from '../model/controller.js'
import type { Rule, RuleSet } from '../model/rule.js'
import { ClusterStore } from '../model/store.js'
import { generalRules } from '../rules/index.js'

export const ruleSets: readonly RuleSet[] = [...generalRules, ...controllers]
export const allRules: readonly Rule[] = ruleSets.flatMap(({ rules }) => rules)
export const serviceRules: readonly Rule[] = allRules.filter(rule => rule.service !== undefined)

const everyIngress = generalRules.flatMap(({ rules }) => rules)
const ingressRules = new Map(
  [...controllers, unknownController].map(controller => [
    controller,
    [...everyIngress, ...controller.rules].filter(rule => rule.ingress !== undefined),
  ]),
)

export function ingressRulesOf(controller: Controller): readonly Rule[] {
  return ingressRules.get(controller) ?? []
}

/** An empty store that keeps every index that a rule needs. */
export function createStore(): ClusterStore {
  const indexes = [...ruleSets, ...allRules].flatMap(holder => holder.indexes ?? [])
  return new ClusterStore({ controllers, fallback: unknownController, indexes })
}
