import type { Finding } from '../model/finding.js'
import { identityOf } from '../model/resource.js'
import { groupBy } from '../util/collections.js'
import { counted } from '../util/text.js'

const MOST_SHOWN = 5

function crowdOf(finding: Finding): unknown {
  const { object, rule, severity, field, other, wouldDeny, copy = 0 } = finding
  return other ? [identityOf(object), copy, rule, severity, wouldDeny, field].join('\n') : finding
}

/** Where one field clashes with a crowd, the first few findings stand for all, and the last of them counts the rest. */
export function withCrowdsCounted(findings: readonly Finding[]): readonly Finding[] {
  if (findings.length <= MOST_SHOWN) return findings
  const shown = new Map<Finding, Finding>()
  for (const crowd of groupBy(findings, crowdOf).values()) {
    const [last, rest] = [crowd[MOST_SHOWN - 1], crowd.length - MOST_SHOWN]
    for (const finding of crowd.slice(0, MOST_SHOWN)) shown.set(finding, finding)
    if (last && rest > 0)
      shown.set(last, { ...last, message: `${last.message} This field has ${counted(rest, 'more such fault')}.` })
  }
  return findings.flatMap(finding => shown.get(finding) ?? [])
}
