import type { Resource } from '../model/resource.js'
import type { Trigger } from '../model/trigger.js'
import type { ClusterView } from '../model/view.js'
import { mapDefined } from '../util/collections.js'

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

// Tenants choose the keys, so what is remembered of them is bounded.
const MOST_KEYS = 1000
const [UNASKED, HOLDS, FAILS] = [0, 1, 2]

/** The triggers of one checklist, each under a number. */
export class TriggerTable<Subject> {
  readonly #triggers: Trigger<Subject>[] = []
  readonly #byKey = new Map<string, readonly number[]>()

  numberOf(trigger: Trigger<Subject>): number {
    const known = this.#triggers.indexOf(trigger)
    return known >= 0 ? known : this.#triggers.push(trigger) - 1
  }

  /** Tells, for one review, whether any of some triggers holds. */
  askedOf(subject: Subject, { annotations }: Resource, cluster: ClusterView): (numbers: readonly number[]) => boolean {
    if (!skipsSleeping) return () => true
    const states = new Array<number>(this.#triggers.length).fill(UNASKED)
    for (const key of annotations.keys()) for (const number of this.#wokenBy(key)) states[number] = HOLDS
    const holds = (number: number): boolean => {
      if (states[number] === UNASKED) {
        const trigger = this.#triggers[number]
        states[number] = typeof trigger === 'function' && trigger(subject, cluster) ? HOLDS : FAILS
      }
      return states[number] === HOLDS
    }
    return numbers => numbers.some(holds)
  }

  #wokenBy(key: string): readonly number[] {
    let numbers = this.#byKey.get(key)
    if (!numbers) {
      if (this.#byKey.size >= MOST_KEYS) this.#byKey.clear()
      numbers = mapDefined(this.#triggers.entries(), ([number, trigger]) =>
        trigger instanceof RegExp && trigger.test(key) ? number : undefined,
      )
      this.#byKey.set(key, numbers)
    }
    return numbers
  }
}
