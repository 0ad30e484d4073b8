import type { Finding } from '../model/finding.js'
import { identityOf } from '../model/resource.js'
import { distinctBy, groupBy, mapDefined } from '../util/collections.js'
import { listOf } from '../util/text.js'
import { UNFILLED } from './variable-warnings.js'

/** The finding on the object that the cause names, if that is among them, or else the first. */
function standingForAll(same: readonly Finding[]): Finding | undefined {
  const first =
    same.find(({ object, sharedCause }) => sharedCause?.startsWith(`${object.kind} ${object.key} `)) ?? same[0]
  if (!first) return undefined
  const alsoAffects = distinctBy(
    [first, ...same].map(({ object }) => object),
    identityOf,
  ).slice(1)
  if (alsoAffects.length === 0) return first
  const names = alsoAffects.map(({ kind, key }) => `${kind} ${key}`)
  return {
    ...first,
    alsoAffects,
    standsFor: same,
    message: `${first.message} This also affects ${listOf(names, 'and', 3)}.`,
  }
}

/** Each warning of a shared cause once. A denial stays with every object that it would stop. */
export function oncePerSharedCause(findings: readonly Finding[]): Finding[] {
  // Copies stand for environments, and each has the cause for itself. Only a variable is filled in for all at once.
  const causeOf = (finding: Finding): Finding | string =>
    finding.sharedCause === undefined || finding.severity === 'deny'
      ? finding
      : `${finding.rule}\n${finding.sharedCause}\n${finding.rule === UNFILLED ? 0 : (finding.copy ?? 0)}`
  return mapDefined(groupBy(findings, causeOf).values(), standingForAll)
}
