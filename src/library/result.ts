import { partiesOf } from '../engine/audit.js'
import type { Review } from '../engine/review.js'
import type { Finding as Judged } from '../model/finding.js'
import { identityOf, type Resource } from '../model/resources.js'
import { messageOf } from '../model/text.js'
import type { Entry } from './sources.js'
import type { Finding, ObjectReference, Result } from './types.js'

function referenceTo({ kind, namespace, name }: Resource): ObjectReference {
  return { kind, namespace, name }
}

function toPlain(finding: Judged, entries: ReadonlyMap<string, Entry>): Finding {
  const { rule, severity, object, field, message, fix, other, otherField } = finding
  const here = entries.get(identityOf(object))?.locate(field)
  const there = other && entries.get(identityOf(other))?.locate(otherField ?? 'metadata.name')
  const parties = partiesOf(finding)
  return {
    rule,
    severity,
    object: referenceTo(object),
    field,
    message,
    fix,
    file: here?.file ?? null,
    line: here?.line ?? null,
    ...(here && { column: here.column }),
    ...(other && { other: { ...referenceTo(other), ...(there && { file: there.file, line: there.line }) } }),
    ...(parties && {
      conflict: { holder: referenceTo(parties.holder), loser: referenceTo(parties.loser), certain: parties.certain },
    }),
  }
}

/** Plain data, which shares nothing with the engine's records. */
export function toResult({ findings, waived, failures }: Review, input: readonly Entry[]): Result {
  const entries = new Map(input.map(entry => [identityOf(entry.resource), entry]))
  return {
    allowed: findings.every(({ severity }) => severity !== 'deny'),
    findings: findings.map(finding => toPlain(finding, entries)),
    waived: waived.map(finding => toPlain(finding, entries)),
    skipped: failures.map(({ rule, error }) => ({ rule, message: messageOf(error) })),
  }
}
