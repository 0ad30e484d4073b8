import { controllers, serviceControllers, unknownController } from '../controllers/index.js'
import type { BoundIngress } from '../model/controller.js'
import type { Reviewed } from '../model/resources.js'
import type { Rule, RuleSet } from '../model/rule.js'
import { ClusterStore } from '../model/store.js'
import { generalRules } from '../rules/index.js'

export const ruleSets: readonly RuleSet[] = [...generalRules, ...controllers, ...serviceControllers]
export const allRules: readonly Rule[] = ruleSets.flatMap(({ rules }) => rules)
export const ruleById: ReadonlyMap<string, Rule> = new Map(allRules.map(rule => [rule.id, rule]))
export const serviceRules: readonly Rule[] = allRules.filter(rule => 'service' in rule || 'serviceUpdate' in rule)

const everyIngress = generalRules.flatMap(({ rules }) => rules)
const ingressRules = new Map(
  [...controllers, unknownController].map(controller => [
    controller,
    [...everyIngress, ...controller.rules].filter(rule => 'ingress' in rule || 'ingressUpdate' in rule),
  ]),
)

// Some controllers' rules compare an Ingress's paths in pairs, and one request must not hold up all others.
const MOST_PATHS = 1000
const generalIngressRules = ingressRules.get(unknownController) ?? []

/** Why an object gets only the general rules, if it does. */
export function whyPartial(object: Reviewed): string | undefined {
  if (object.kind !== 'Ingress' || object.paths.length <= MOST_PATHS) return undefined
  return `Ingress ${object.key} has more than ${MOST_PATHS} paths, so its controller's own rules were skipped.`
}

export function ingressRulesOf({ controller, ingress }: BoundIngress): readonly Rule[] {
  return whyPartial(ingress) ? generalIngressRules : (ingressRules.get(controller) ?? [])
}

/** An empty store that keeps every index that a rule needs. */
export function createStore(): ClusterStore {
  const indexes = [...ruleSets, ...allRules].flatMap(holder => holder.indexes ?? [])
  const annotationTables = ruleSets.flatMap(({ annotations }) => annotations ?? [])
  const ruleIds = new Set(ruleById.keys())
  return new ClusterStore({
    controllers,
    serviceControllers,
    fallback: unknownController,
    ruleIds,
    indexes,
    annotationTables,
  })
}
