import type { Review } from '../engine/review.js'
import type { Finding as Judged } from '../model/finding.js'
import type { Policy } from '../model/policy.js'
import { identityOf } from '../model/resource.js'
import { groupBy } from '../util/collections.js'
import { messageOf } from '../util/text.js'
import { plainFinding } from './plain-finding.js'
import type { Entry } from './sources.js'
import type { Finding, Result } from './types.js'

function toPlain(finding: Judged, entries: ReadonlyMap<string, readonly Entry[]>): Finding {
  const { object, copy = 0, field, other, otherCopy = 0, otherField } = finding
  const here = entries.get(identityOf(object))?.[copy]?.locate(field)
  const there = other && entries.get(identityOf(other))?.[otherCopy]?.locate(otherField ?? 'metadata.name')
  return plainFinding(finding, here, there)
}

/** Plain data, which shares nothing with the engine's records. */
export function toResult(
  { findings, waived, failures }: Review,
  input: readonly Entry[],
  { warnings }: Policy,
): Result {
  const entries = groupBy(input, ({ resource }) => identityOf(resource))
  return {
    allowed: findings.every(({ severity }) => severity !== 'deny'),
    findings: findings.map(finding => toPlain(finding, entries)),
    waived: waived.map(finding => toPlain(finding, entries)),
    skipped: failures.map(({ rule, error }) => ({ rule, message: messageOf(error) })),
    ...(warnings.length > 0 && { policyWarnings: warnings }),
  }
}
