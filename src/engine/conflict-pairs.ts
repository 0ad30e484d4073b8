import { compareSeverity, type Finding } from '../model/finding.js'
import { identityOf, type Resource } from '../model/resource.js'
import type { Review } from './review.js'
import { oncePerSharedCause } from './shared-causes.js'

function partyOf(resource: Resource, copy = 0): string {
  return `${identityOf(resource)}\n${copy}`
}

/** Positive if `a` is the side to report: the one that brings the conflict, then the one that is let in, then the loser, then the younger. */
function compareSides(a: Finding, b: Finding): number {
  return (
    Number(b.alreadyStored) - Number(a.alreadyStored) ||
    Number(b.isBystander ?? false) - Number(a.isBystander ?? false) ||
    Number(a.excused) - Number(b.excused) ||
    compareSeverity(a.severity, b.severity) ||
    Number(a.winner === 'theirs') - Number(b.winner === 'theirs') ||
    a.object.createdAt - b.object.createdAt
  )
}

/** When both parties of a conflict are reviewed, each reports it. This keeps one; on a tie, the later. */
function dedupeConflictPairs(findings: readonly Finding[]): Finding[] {
  const sides = new Map<string, Finding>()
  const dropped = new Set<Finding>()
  for (const finding of findings) {
    if (!finding.other) continue
    const [mine, theirs] = [partyOf(finding.object, finding.copy), partyOf(finding.other, finding.otherCopy)]
    const mirror = sides.get([finding.rule, finding.subject, theirs, mine].join('\n'))
    if (mirror) dropped.add(compareSides(finding, mirror) >= 0 ? mirror : finding)
    sides.set([finding.rule, finding.subject, mine, theirs].join('\n'), finding)
  }
  return findings.filter(finding => !dropped.has(finding))
}

/** The reviews of many objects as one. */
export function mergeReviews(reviews: readonly Review[]): Review {
  return {
    findings: oncePerSharedCause(dedupeConflictPairs(reviews.flatMap(({ findings }) => findings))),
    waived: reviews.flatMap(({ waived }) => waived),
    failures: reviews.flatMap(({ failures }) => failures),
  }
}
