import { createHash } from 'node:crypto'
import { partiesOf } from '../engine/audit.js'
import type { Position } from '../input/input-error.js'
import type { Finding as Judged, Patch as JudgedPatch } from '../model/finding.js'
import { identityOf, type Resource } from '../model/resource.js'
import type { Finding, ObjectReference, Patch } from './types.js'

type Targeted = Judged & { readonly target?: string | undefined }

export function referenceTo({ kind, apiGroup, namespace, name }: Resource): ObjectReference {
  return { kind, ...(apiGroup && { apiGroup }), namespace, name }
}

/** Survives moved lines, renamed files and reworded messages. Users' baselines hold these, so the recipe is fixed. */
export function fingerprintOf({ rule, object, subject, other, target }: Targeted): string {
  const parts = [rule, identityOf(object), subject, other && identityOf(other)]
  return createHash('sha256')
    .update(JSON.stringify(target === undefined ? parts : [...parts, target]))
    .digest('hex')
}

export function plainPatch({ ops, safe }: JudgedPatch): Patch {
  return { ops: ops.map(op => (op.op === 'replace' ? { op: op.op, path: op.path, value: op.value } : op)), safe }
}

/** A finding as the library returns it and as JSON output prints it. `there` is the place of the other party. */
export function plainFinding(finding: Targeted, here: Position | undefined, there: Position | undefined): Finding {
  const { rule, severity, object, field, message, fix, other, target } = finding
  const parties = partiesOf(finding)
  return {
    rule,
    severity,
    object: referenceTo(object),
    field,
    message,
    fix,
    ...(finding.patch && { patch: plainPatch(finding.patch) }),
    fingerprint: fingerprintOf(finding),
    ...(target !== undefined && { target }),
    file: here?.file ?? null,
    line: here?.line ?? null,
    ...(here && { column: here.column }),
    ...(other && { other: { ...referenceTo(other), ...(there && { file: there.file, line: there.line }) } }),
    ...(finding.alsoAffects && { alsoAffects: finding.alsoAffects.map(referenceTo) }),
    ...(parties && {
      conflict: { holder: referenceTo(parties.holder), loser: referenceTo(parties.loser), certain: parties.certain },
    }),
  }
}
