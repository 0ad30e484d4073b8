import type { Catalogue } from '../model/catalogue.js'
import { sourceFor } from '../model/indexes.js'
import { eachSubject, type Subject } from '../model/kind.js'
import type { Reviewed } from '../model/resource.js'
import type { Lock, Rule, RuleExtension } from '../model/rule.js'
import type { ClusterStore } from '../store/store.js'
import { concat, mapDefined, NONE } from '../util/collections.js'
import { perRecord } from '../util/memo.js'

/** A lock, and the rule that it upholds. */
export interface RuleLock {
  readonly rule: Rule
  readonly lock: Lock
  /** The id of the kind that it is taken against, if that is not the object's own. */
  readonly against?: string | undefined
}

interface LockSource extends Omit<RuleLock, 'lock'> {
  readonly source: (subject: Subject) => Iterable<Lock>
}

const lockSourcesOf = perRecord(
  ({ reviewedKinds, rules }: Catalogue) =>
    new Map(
      reviewedKinds.map(kind => [
        kind,
        concat(rules, rule =>
          mapDefined<RuleExtension, LockSource>([rule, ...(rule.extensions ?? [])], ({ locks, locksAgainst }) => {
            const source = locks && sourceFor(locks, kind)
            return source && { rule, source, against: locksAgainst }
          }),
        ),
      ]),
    ),
)

function locksOf(object: Reviewed, store: ClusterStore): RuleLock[] {
  const kind = store.catalogue.reviewedKindOf(object)
  const sources = lockSourcesOf(store.catalogue).get(kind) ?? NONE
  return concat(eachSubject(kind.subjectOf(object, store)), subject =>
    concat(sources, ({ rule, source, against }) =>
      against !== undefined && against !== kind.id && !store.knows(against)
        ? NONE
        : Array.from(source(subject), lock => ({ rule, lock, against })),
    ),
  )
}

function spell({ lock: { name, key, variant, detail } }: RuleLock): string {
  return [name, key, variant, detail].join('\n')
}

/** The locks that a request wants and its stored version did not have. */
export function newLocks(object: Reviewed, stored: Reviewed | undefined, store: ClusterStore): RuleLock[] {
  const wanted = locksOf(object, store)
  if (!stored) return wanted
  const held = new Set(locksOf(stored, store).map(spell))
  return wanted.filter(lock => !held.has(spell(lock)))
}
