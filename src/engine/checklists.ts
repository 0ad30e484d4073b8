import type { Catalogue } from '../model/catalogue.js'
import type { Controller } from '../model/controller.js'
import { reviewedOf, type Indexables, type ReviewedKind, type Subject, type Subjects } from '../model/kind.js'
import type { Reviewed } from '../model/resource.js'
import { asSeenIn } from '../model/route.js'
import type { Check, Checks, Rule, UpdateCheck } from '../model/rule.js'
import { concat, mapDefined } from '../util/collections.js'
import { perRecord } from '../util/memo.js'

/** Which checks an object gets. They are picked out once, so a review walks only checks that exist for its kind. */

export interface Step<Checker> {
  readonly rule: Rule
  readonly id: string
  readonly isGuardrail: boolean
  readonly check: Checker
}

export interface Checklist<Subject> {
  readonly version: readonly Step<Check<Subject>>[]
  readonly update: readonly Step<UpdateCheck<Subject>>[]
  /** Those of `version` that can end a review before it starts. */
  readonly gates: readonly Step<Check<Subject>>[]
  /** Those of `version` that a change to another object may run again. */
  readonly recheck: readonly Step<Check<Subject>>[]
}

function stepsOf<Checker>(rules: readonly Rule[], checksOf: (rule: Rule) => (Checker | undefined)[]): Step<Checker>[] {
  return concat(rules, rule =>
    mapDefined(
      checksOf(rule),
      check => check && { rule, id: rule.id, isGuardrail: rule.guardrail !== undefined, check },
    ),
  )
}

function buildChecklist<H extends keyof Subjects>(
  kind: ReviewedKind<Reviewed, H>,
  rules: readonly Rule[],
): Checklist<Indexables[H]> {
  const routesOf = kind.routesOf?.bind(kind)
  const version = stepsOf<Check<Indexables[H]>>(rules, rule => {
    const byHook: Checks = rule
    const { object, routes } = rule
    return [
      routes && routesOf && ((subject, cluster) => routes(asSeenIn(routesOf(subject), cluster), cluster)),
      object && ((subject, cluster) => object(reviewedOf(subject), cluster)),
      byHook[kind.hook],
      ...(rule.extensions ?? []).map((more: Checks) => more[kind.hook]),
    ]
  })
  return {
    version,
    gates: version.filter(({ rule }) => rule.isGate),
    recheck: version.filter(({ rule }) => rule.rechecksOn),
    update: stepsOf<UpdateCheck<Indexables[H]>>(rules, ({ onUpdate }) => [onUpdate?.[kind.hook]]),
  }
}

/** Undefined stands for a kind that no single controller serves, which gets every rule. */
type ByController = Map<Controller | undefined, Checklist<Subject>>

const checklistsOf = perRecord((catalogue: Catalogue) => {
  // Only the catalogue's rules have their extensions.
  const ofControllers = new Set(catalogue.controllers.flatMap(({ rules }) => rules.map(({ id }) => id)))
  const general = catalogue.rules.filter(({ id }) => !ofControllers.has(id))
  const forKind = (kind: ReviewedKind): ByController =>
    new Map(
      (kind.servingOf ? [...catalogue.controllers, catalogue.fallback] : [undefined]).map(controller => [
        controller,
        buildChecklist(kind, controller ? [...general, ...controller.rules] : catalogue.rules),
      ]),
    )
  return new Map(catalogue.reviewedKinds.map(kind => [kind, forKind(kind)]))
})

export function checklistFor(
  kind: ReviewedKind,
  controller: Controller | undefined,
  catalogue: Catalogue,
): Checklist<Subject> {
  const ofKind = checklistsOf(catalogue).get(kind)
  const checklist = ofKind?.get(controller)
  if (!checklist) throw new Error(`controller ${controller?.id ?? ''} is not in the catalogue`)
  return checklist
}
