import type { Resource } from '../model/resource.js'
import type { Trigger } from '../model/trigger.js'
import type { ClusterView } from '../model/view.js'
import { concat, groupBy, NONE } from '../util/collections.js'
import { perKey } from '../util/memo.js'

/** Which checks an object wakes. Most rules are about something that most objects do not have. */

let skipsSleeping = true

/** Runs `work` with every rule awake. Tests use it to show that no finding rests on a trigger. */
export function withEveryRuleAwake<Result>(work: () => Result): Result {
  skipsSleeping = false
  try {
    return work()
  } finally {
    skipsSleeping = true
  }
}

export interface Sleeper<Subject> {
  /** Absent: it always runs. */
  readonly triggers: readonly Trigger<Subject>[] | undefined
}

type Question<Subject> = Exclude<Trigger<Subject>, RegExp>

/** A trigger only saves work, so one that throws wakes its rules. They then report the error, or do without. */
function holds<Subject>(question: Question<Subject>, subject: Subject, cluster: ClusterView): boolean {
  try {
    return question(subject, cluster)
  } catch {
    return true
  }
}

export interface Steps<Step, Subject> {
  readonly all: readonly Step[]
  /** In the order of `all`. */
  wokenBy(subject: Subject, object: Resource, cluster: ClusterView): readonly Step[]
}

/** Leads from each trigger to its steps, so that a review never touches a step that sleeps. */
export function indexedByTrigger<Subject, Step extends Sleeper<Subject>>(all: readonly Step[]): Steps<Step, Subject> {
  const uses = all.flatMap(({ triggers = NONE }, position) => triggers.map(trigger => ({ trigger, position })))
  const byTrigger = [...groupBy(uses, ({ trigger }) => trigger)].map(([trigger, own]) => ({
    trigger,
    positions: own.map(({ position }) => position),
  }))
  const questions = byTrigger.flatMap(({ trigger, positions }) =>
    trigger instanceof RegExp ? [] : { question: trigger, positions },
  )
  const wokenByKey = perKey(key =>
    concat(byTrigger, ({ trigger, positions }) => (trigger instanceof RegExp && trigger.test(key) ? positions : NONE)),
  )
  const isAlwaysAwake = all.map(({ triggers }) => !triggers)
  return {
    all,
    wokenBy(subject, { annotations }, cluster) {
      if (!skipsSleeping || uses.length === 0) return all
      const isAwake = isAlwaysAwake.slice()
      for (const key of annotations.keys()) for (const position of wokenByKey(key)) isAwake[position] = true
      for (const { question, positions } of questions) {
        if (positions.every(position => isAwake[position]) || !holds(question, subject, cluster)) continue
        for (const position of positions) isAwake[position] = true
      }
      return all.filter((_, position) => isAwake[position])
    },
  }
}
