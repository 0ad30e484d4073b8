import type { Catalogue } from '../model/catalogue.js'
import type { Controller } from '../model/controller.js'
import { reviewedOf, type Indexables, type ReviewedKind, type Subject, type Subjects } from '../model/kind.js'
import type { Reviewed } from '../model/resource.js'
import { asSeenIn } from '../model/route.js'
import type { Check, Checks, Rule, UpdateCheck } from '../model/rule.js'
import type { Trigger, Triggers } from '../model/trigger.js'
import type { ClusterView } from '../model/view.js'
import { concat, mapDefined } from '../util/collections.js'
import { perKey, perRecord, perView } from '../util/memo.js'
import { indexedByTrigger, type Sleeper, type Steps } from './waking.js'

/** Which checks an object gets. They are picked out once, so a review walks only checks that exist for its kind. */

export interface Step<Checker, Subject> extends Sleeper<Subject> {
  readonly rule: Rule
  readonly id: string
  readonly check: Checker
}

type VersionSteps<Subject> = Steps<Step<Check<Subject>, Subject>, Subject>

export interface Checklist<Subject> {
  readonly version: VersionSteps<Subject>
  readonly update: readonly Step<UpdateCheck<Subject>, Subject>[]
  /** Those of `version` that can end a review before it starts. */
  readonly gates: VersionSteps<Subject>
  /** The others. */
  readonly pastGates: VersionSteps<Subject>
  /** Those of `version` that a change to an object of this kind runs again. */
  readonly recheck: (kindId: string) => VersionSteps<Subject>
}

function hasGuardrails(_: unknown, { policy }: ClusterView): boolean {
  return policy.guardrails.length + policy.hosts.length + policy.groups.length + policy.customRules.length > 0
}

function stepOf<Checker, Subject>(
  rule: Rule,
  check: Checker | undefined,
  triggers?: readonly Trigger<Subject>[],
): Step<Checker, Subject> | undefined {
  return check && { rule, id: rule.id, check, triggers: rule.guardrail ? [hasGuardrails] : triggers }
}

function buildChecklist<H extends keyof Subjects>(
  kind: ReviewedKind<Reviewed, H>,
  rules: readonly Rule[],
): Checklist<Indexables[H]> {
  type Own = Indexables[H]
  type OwnStep = Step<Check<Own>, Own>

  /** For hooks that get the subject in another form. */
  const stepsOn = <Form>(
    present: (subject: Own, cluster: ClusterView) => Form,
  ): ((rule: Rule, check?: Check<Form>, triggers?: readonly Trigger<Form>[]) => OwnStep | undefined) => {
    const onSubject = perRecord((trigger: Trigger<Form>): Trigger<Own> =>
      trigger instanceof RegExp ? trigger : (subject, cluster) => trigger(present(subject, cluster), cluster),
    )
    return (rule, check, triggers) =>
      stepOf<Check<Own>, Own>(
        rule,
        check && ((subject, cluster) => check(present(subject, cluster), cluster)),
        triggers?.map(onSubject),
      )
  }
  const routesOf = kind.routesOf?.bind(kind)
  const onRoutes =
    routesOf && stepsOn(perView((subject: Own, cluster: ClusterView) => asSeenIn(routesOf(subject), cluster)))
  const onObject = stepsOn(reviewedOf)
  const onKind = (rule: Rule, checks: Checks, triggers: Triggers = {}): OwnStep | undefined =>
    stepOf<Check<Own>, Own>(rule, checks[kind.hook], triggers[kind.hook])

  const steps = concat(rules, rule =>
    [
      onRoutes?.(rule, rule.routes, rule.wakesOn?.routes),
      onObject(rule, rule.object, rule.wakesOn?.object),
      ...[rule, ...(rule.extensions ?? [])].map(part => onKind(rule, part, part.wakesOn)),
    ].filter(step => step !== undefined),
  )
  const stepsOf = (isWanted: (rule: Rule) => unknown): VersionSteps<Own> =>
    indexedByTrigger(steps.filter(({ rule }) => isWanted(rule)))
  return {
    version: indexedByTrigger(steps),
    gates: stepsOf(({ isGate }) => isGate),
    pastGates: stepsOf(({ isGate }) => !isGate),
    recheck: perKey(kindId => stepsOf(({ rechecksOn }) => rechecksOn?.includes(kindId))),
    update: mapDefined(rules, rule => stepOf<UpdateCheck<Own>, Own>(rule, rule.onUpdate?.[kind.hook])),
  }
}

/** Each is built at its first use: a cluster has few of the controllers, and a file few of the kinds. */
const checklistsOf = perRecord((catalogue: Catalogue) => {
  // Only the catalogue's rules have their extensions.
  const ofControllers = new Set(catalogue.controllers.flatMap(({ rules }) => rules.map(({ id }) => id)))
  const general = catalogue.rules.filter(({ id }) => !ofControllers.has(id))
  return perRecord((kind: ReviewedKind) =>
    perRecord(({ rules }: Controller | Catalogue) =>
      buildChecklist(kind, rules === catalogue.rules ? rules : [...general, ...rules]),
    ),
  )
})

/** A kind that no single controller serves gets every rule. */
export function checklistFor(
  kind: ReviewedKind,
  controller: Controller | undefined,
  catalogue: Catalogue,
): Checklist<Subject> {
  return checklistsOf(catalogue)(kind)(controller ?? catalogue)
}
