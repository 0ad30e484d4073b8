import { compareRanks } from '../../util/collections.js'
import { compareText } from '../../util/text.js'
import type { Comparison } from './compare.js'
import { EFFECTS, type Aspect, type Difference, type Effect } from './difference.js'
import type { Leftover } from './leftovers.js'
import type { Pair } from './side.js'

/** One request that was tried on both sides. */
export interface Trial {
  readonly url: string
  readonly host: string
  /** Absent for a TCP or UDP port. */
  readonly method: string | undefined
  readonly headers: Readonly<Record<string, string>>
  /** The objects that take it, as `Kind namespace/name`. */
  readonly routes: Pair<string | undefined>
  /** Tells apart the routes of one object. */
  readonly place: string
  readonly balancers: Pair<string | undefined>
}

/** Where something shows: in a request, or else in an object. */
export interface Example {
  readonly trial?: Trial | undefined
  readonly object?: string | undefined
  readonly values?: Pair<string> | undefined
  /** Where the examples of a group are unknown for different reasons. */
  readonly reason?: string | undefined
  readonly target: string | undefined
}

/** Equal changes, or equal unknowns. */
export interface Group {
  /** For an unknown: what would change if nothing made up for it. Absent where not even that can be said. */
  readonly change: (Pair<string> & { readonly aspect: Aspect; readonly effect: Effect }) | undefined
  /** Why it is unknown, as a sentence. Absent for a change. */
  readonly reason: string | undefined
  /** False for an unknown that both sides have, word for word. */
  readonly differs: boolean
  readonly examples: Example[]
}

export interface TrafficDiff {
  /** The worst first. */
  readonly changes: readonly Group[]
  readonly unknown: readonly Group[]
  readonly requests: number
  /** Whether either side has a route or a load balancer. */
  readonly hasRoutes: boolean
}

/** These differ from one request of a route to the next. For the others, one request stands for the route. */
const PER_REQUEST: readonly Aspect[] = ['backend', 'path', 'redirect']
const ASPECTS: readonly Aspect[] = ['access', 'exposure', 'backend', 'redirect', 'path', 'tls', 'limits']

function keyOf({ aspect, effect, subject, inGeneral, before, after }: Difference): string {
  return JSON.stringify([aspect, effect, subject, inGeneral ?? { before, after }])
}

function worstFirst(a: Group, b: Group): number {
  const ranksOf = ({ change, differs, examples }: Group): number[] => [
    Number(!differs),
    change ? EFFECTS.indexOf(change.effect) : EFFECTS.indexOf('alters'),
    change ? ASPECTS.indexOf(change.aspect) : ASPECTS.length,
    -new Set(examples.map(({ trial }) => trial?.host)).size,
  ]
  return (
    compareRanks(ranksOf(a), ranksOf(b)) ||
    compareText(a.examples[0]?.trial?.host ?? '', b.examples[0]?.trial?.host ?? '')
  )
}

/** Groups what the requests show. */
export class Tally {
  /** The cluster or environment that is being compared. */
  target: string | undefined
  readonly #groups = new Map<string, Group & { readonly seen: Set<string>; readonly sameAs?: string }>()
  #requests = 0
  #routes = 0

  countRoutes(count: number): void {
    this.#routes += count
  }

  add(trial: Trial, { differences, gaps }: Comparison): void {
    this.#requests++
    if (differences.length + gaps.length === 0) return
    const { routes, balancers } = trial
    const onHost = JSON.stringify([this.target, trial.host, routes, balancers])
    for (const difference of differences) {
      const { aspect, effect, before, after, inGeneral = { before, after }, doubt } = difference
      // The plain request comes first, and then one with headers or a query that shows the same adds nothing.
      const url = PER_REQUEST.includes(aspect) && !doubt ? trial.url.replace(/\?.*/s, '') : ''
      const group = { change: { aspect, effect, ...inGeneral }, reason: doubt, differs: true }
      const key = keyOf(difference)
      this.#note(
        `${key}${doubt ? '?' : ''}`,
        group,
        `${onHost} ${trial.place} ${url}`,
        { trial, values: { before, after }, reason: doubt },
        doubt && key,
      )
    }
    for (const gap of gaps) this.#note(JSON.stringify(gap), { change: undefined, ...gap }, onHost, { trial })
  }

  addLeftover({ object, ...gap }: Leftover): void {
    this.#note(JSON.stringify(gap), { change: undefined, ...gap }, `${this.target ?? ''} ${object}`, { object })
  }

  result(): TrafficDiff {
    const hostsOf = (key: string | undefined): Set<string | undefined> =>
      new Set(this.#groups.get(key ?? '')?.examples.map(({ trial }) => trial?.host))
    const groups = [...this.#groups.values()].flatMap(({ change, reason, differs, examples, sameAs }): Group[] => {
      // A doubt about a change adds nothing on a host where other requests prove that change.
      const proven = hostsOf(sameAs)
      const left = examples.filter(({ trial }) => !proven.has(trial?.host))
      // Certificates are grouped by the new one. If they all replace the same one, that is named.
      const old = left[0]?.values?.before
      const isOneCertificate = change?.aspect === 'tls' && old && left.every(({ values }) => values?.before === old)
      return left.length > 0
        ? [
            {
              change: isOneCertificate ? { ...change, before: old } : change,
              reason: left[0]?.reason ?? reason,
              differs,
              examples: left,
            },
          ]
        : []
    })
    groups.sort(worstFirst)
    return {
      changes: groups.filter(({ reason }) => reason === undefined),
      unknown: groups.filter(({ reason }) => reason !== undefined),
      requests: this.#requests,
      hasRoutes: this.#routes + this.#requests > 0,
    }
  }

  #note(
    key: string,
    fresh: Omit<Group, 'examples'>,
    id: string,
    example: Omit<Example, 'target'>,
    sameAs?: string,
  ): void {
    const group = this.#groups.get(key) ?? { ...fresh, examples: [], seen: new Set<string>(), sameAs }
    this.#groups.set(key, group)
    if (!group.seen.has(id)) group.examples.push({ ...example, target: this.target })
    group.seen.add(id)
  }
}
