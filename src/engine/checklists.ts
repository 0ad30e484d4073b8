import type { Catalogue } from '../model/catalogue.js'
import type { Controller } from '../model/controller.js'
import { reviewedOf, type Indexables, type ReviewedKind, type Subject, type Subjects } from '../model/kind.js'
import type { Reviewed } from '../model/resource.js'
import { asSeenIn } from '../model/route.js'
import type { Check, Checks, Rule, UpdateCheck } from '../model/rule.js'
import type { Trigger, Triggers } from '../model/trigger.js'
import type { ClusterView } from '../model/view.js'
import { concat, mapDefined } from '../util/collections.js'
import { perRecord } from '../util/memo.js'
import { TriggerTable } from './waking.js'

/** Which checks an object gets. They are picked out once, so a review walks only checks that exist for its kind. */

export interface Step<Checker> {
  readonly rule: Rule
  readonly id: string
  readonly isGuardrail: boolean
  readonly check: Checker
  /** Their numbers in the checklist's table. Absent: it always runs. */
  readonly triggers: readonly number[] | undefined
}

export interface Checklist<Subject> {
  readonly triggers: Pick<TriggerTable<Subject>, 'askedOf'>
  readonly version: readonly Step<Check<Subject>>[]
  readonly update: readonly Step<UpdateCheck<Subject>>[]
  /** Those of `version` that can end a review before it starts. */
  readonly gates: readonly Step<Check<Subject>>[]
  /** Those of `version` that a change to another object may run again. */
  readonly recheck: readonly Step<Check<Subject>>[]
}

function stepOf<Checker>(rule: Rule, check: Checker, triggers?: readonly number[]): Step<Checker> {
  return { rule, id: rule.id, isGuardrail: rule.guardrail !== undefined, check, triggers }
}

function buildChecklist<H extends keyof Subjects>(
  kind: ReviewedKind<Reviewed, H>,
  rules: readonly Rule[],
): Checklist<Indexables[H]> {
  type Own = Indexables[H]
  const table = new TriggerTable<Own>()

  /** For hooks that get the subject in another form. */
  const stepsOn = <Form>(
    present: (subject: Own, cluster: ClusterView) => Form,
  ): ((rule: Rule, check?: Check<Form>, triggers?: readonly Trigger<Form>[]) => Step<Check<Own>> | undefined) => {
    const numberOf = perRecord((trigger: Trigger<Form>): [number] => [
      table.numberOf(
        trigger instanceof RegExp ? trigger : (subject, cluster) => trigger(present(subject, cluster), cluster),
      ),
    ])
    return (rule, check, triggers) =>
      check &&
      stepOf(rule, (subject, cluster) => check(present(subject, cluster), cluster), triggers?.flatMap(numberOf))
  }
  const routesOf = kind.routesOf?.bind(kind)
  const onRoutes = routesOf && stepsOn((subject, cluster) => asSeenIn(routesOf(subject), cluster))
  const onObject = stepsOn(reviewedOf)
  const onKind = (rule: Rule, checks: Checks, triggers: Triggers = {}): Step<Check<Own>> | undefined => {
    const check = checks[kind.hook]
    const own: readonly Trigger<Own>[] | undefined = triggers[kind.hook]
    return (
      check &&
      stepOf(
        rule,
        check,
        own?.map(trigger => table.numberOf(trigger)),
      )
    )
  }

  const version = concat(rules, rule =>
    [
      onRoutes?.(rule, rule.routes, rule.wakesOn?.routes),
      onObject(rule, rule.object, rule.wakesOn?.object),
      ...[rule, ...(rule.extensions ?? [])].map(part => onKind(rule, part, part.wakesOn)),
    ].filter(step => step !== undefined),
  )
  return {
    version,
    triggers: table,
    gates: version.filter(({ rule }) => rule.isGate),
    recheck: version.filter(({ rule }) => rule.rechecksOn),
    update: mapDefined(rules, rule => {
      const check = rule.onUpdate?.[kind.hook]
      return check && stepOf<UpdateCheck<Own>>(rule, check)
    }),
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
