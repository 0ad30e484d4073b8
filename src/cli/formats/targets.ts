import { identityOf } from '../../model/resource.js'
import { distinct, groupBy, mapDefined } from '../../util/collections.js'
import { compareText, listOf } from '../../util/text.js'
import { labelOf, placeOf, type PlacedFinding } from './report.js'

export interface ShownFinding extends PlacedFinding {
  /** The same finding in further targets. */
  readonly repeats?: readonly PlacedFinding[]
}

/** Overlays often rename an object or move it to another namespace, so neither is part of the key. */
function faultKey({ rule, severity, object, field, message, position, otherPosition }: PlacedFinding): string {
  return JSON.stringify([
    rule,
    severity,
    position ? placeOf(position) : identityOf(object),
    otherPosition && placeOf(otherPosition),
    field,
    message.replaceAll(`${object.namespace}/`, ''),
  ])
}

/** One template may give a target several objects, and those stay apart. */
function apartByObject(same: PlacedFinding[]): PlacedFinding[][] {
  const isOnePerTarget = distinct(same.map(({ target }) => target)).length === same.length
  return isOnePerTarget ? [same] : [...groupBy(same, ({ object }) => identityOf(object)).values()]
}

/** A finding that several targets have at one place is given once, as that of the first target by name. */
export function onceAcrossTargets(findings: readonly PlacedFinding[]): ShownFinding[] {
  return [...groupBy(findings, (finding): unknown => (finding.target === undefined ? finding : faultKey(finding)))]
    .flatMap(([, same]) => apartByObject(same))
    .flatMap(same => {
      const [first, ...repeats] = same.sort((a, b) => compareText(a.target ?? '', b.target ?? ''))
      return first ? { ...first, repeats } : []
    })
}

export function targetsOf(finding: ShownFinding): string[] {
  return distinct(mapDefined([finding, ...(finding.repeats ?? [])], ({ target }) => target))
}

/** Names the targets, each with its own name for the object where that differs. Not yet escaped. */
export function targetLines(finding: ShownFinding): string[] {
  const names = distinct(
    mapDefined([finding, ...(finding.repeats ?? [])], ({ target, object }) =>
      object.key === finding.object.key ? target : `${target ?? ''} (as ${labelOf(object)})`,
    ),
  )
  return names.length === 0 ? [] : [`${names.length === 1 ? 'Target' : 'Targets'}: ${listOf(names)}`]
}
