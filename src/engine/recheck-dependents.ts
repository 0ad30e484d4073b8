import { atMost, type Finding } from '../model/finding.js'
import { identityOf, type Reviewed } from '../model/resource.js'
import { StoreView } from '../store/store-view.js'
import { concat, distinct, NONE } from '../util/collections.js'
import { identityOfFault, type RuleRunner } from './run-rules.js'

/** A change to one object. `after` is undefined for a deletion, and `before` for a creation. */
export interface Edit {
  readonly object: Reviewed
  readonly before: Reviewed | undefined
  readonly after: Reviewed | undefined
}

function seenFrom(object: Reviewed, finding: Finding): Finding {
  const { faultyObject: dependent, onDependency, severity, subject, message } = finding
  return {
    ...finding,
    object,
    severity: onDependency?.alone ? severity : atMost(severity, 'warn'),
    subject: onDependency?.alone ? subject : `${dependent.key} ${subject}`,
    field: onDependency?.field ?? 'spec',
    message: `${dependent.kind} ${dependent.key} uses this ${object.kind}: ${message}`,
    patch: undefined,
    other: dependent,
    otherField: undefined,
    winner: undefined,
  }
}

function identityInDependent(finding: Finding): string {
  return `${identityOf(finding.faultyObject)}\n${identityOfFault(finding)}`
}

/**
 * What an edit newly breaks in the objects that depend on the edited one. Tools apply Services before routes, so
 * whatever the dependent's own edit can mend only warns: denying both sides would lock the pair.
 */
export function recheckDependents(
  { object, before, after }: Edit,
  runner: RuleRunner,
  skip: (dependent: Reviewed) => boolean = () => false,
): Finding[] {
  const { store } = runner
  const kind = store.catalogue.reviewedKindOf(object)
  const cluster = new StoreView(store)
  const dependents = distinct([
    ...(kind.dependents?.(object, cluster, after && before) ?? NONE),
    ...concat(store.catalogue.pluginsWith('dependents'), plugin => plugin.dependents?.(object, cluster) ?? NONE),
  ]).filter(dependent => !skip(dependent))
  if (dependents.length === 0) return []

  const findingsWith = (version: Reviewed | undefined, among: readonly Reviewed[]): Finding[] =>
    store.withChanges(new Map([[identityOf(object), version]]), () =>
      concat(among, dependent => runner.recheck(dependent, kind.id)),
    )
  const found = findingsWith(after, dependents)
  if (found.length === 0) return found
  const faulty = distinct(found.map(({ faultyObject }) => faultyObject))
  const old = new Set(findingsWith(before, faulty).map(identityInDependent))
  return found.filter(finding => !old.has(identityInDependent(finding))).map(finding => seenFrom(object, finding))
}
