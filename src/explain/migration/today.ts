import type { BoundIngress, Controller } from '../../model/controller.js'
import type { ClusterStore } from '../../store/store.js'
import { StoreView } from '../../store/store-view.js'
import { concat, groupBy } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import { behaviourOf, type Behaviour } from './behaviour.js'
import { whileMoved } from './move.js'
import { ingressTarget } from './target.js'

/** The controller whose annotations most of them have. */
function likelyController(group: readonly BoundIngress[], { catalogue }: ClusterStore): Controller | undefined {
  const count = ({ annotationPrefixes }: Controller): number =>
    group.filter(({ ingress }) =>
      [...ingress.annotations.keys()].some(key => annotationPrefixes.some(prefix => key.startsWith(prefix))),
    ).length
  return catalogue.controllers.filter(controller => count(controller) > 0).sort((a, b) => count(b) - count(a))[0]
}

/** What the Ingresses do today. Manifests often lack the IngressClass, which a chart brings, so their annotations then tell. */
export function behaviourToday(
  all: readonly BoundIngress[],
  store: ClusterStore,
): { behaviours: Behaviour[]; guesses: string[] } {
  const guesses: string[] = []
  const unseen = all.filter(({ controller, ingressClass }) => controller === store.catalogue.fallback && !ingressClass)
  const guessed = concat(
    groupBy(unseen, ({ className }) => className),
    ([className, group]) => {
      const controller = likelyController(group, store)
      if (!controller || store.catalogue.fallback.classes.usualClassNames.includes(className)) return []
      guesses.push(
        `By their annotations, ${controller.title} is taken to serve the Ingresses ${className ? `of class ${quote(className)}` : 'without a class'} today.`,
      )
      const ingresses = group.map(({ ingress }) => ingress)
      const name = className || (controller.classes.builtInto && controller.classes.usualClassNames[0]) || controller.id
      return whileMoved(ingresses, ingressTarget(name, controller, false, store), store, () =>
        group.map((own): [BoundIngress, Behaviour] => {
          const found = behaviourOf(store.findBound(own.ingress.key) ?? own, new StoreView(store))
          return [own, { ...found, bound: { ...found.bound, ingress: own.ingress, className } }]
        }),
      )
    },
  )
  const byBound = new Map(guessed)
  return { behaviours: all.map(bound => byBound.get(bound) ?? behaviourOf(bound, new StoreView(store))), guesses }
}
