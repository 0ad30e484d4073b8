import { plainFinding } from '../../library/plain-finding.js'
import { groupBy } from '../../util/collections.js'
import { jsonText } from './escape.js'
import type { PlacedFinding, Report } from './report.js'

export function findingJson(finding: PlacedFinding): object {
  return plainFinding(finding, finding.position, finding.otherPosition)
}

export function reportJson({ findings, waived, reviewed, notReviewed = [], base, errors, recognised }: Report): object {
  const byKind = [...groupBy(reviewed, ({ object }) => object.kind)]
  return {
    findings: findings.map(findingJson),
    waived: waived.length > 0 ? waived.map(findingJson) : undefined,
    reviewed: Object.fromEntries(byKind.map(([kind, { length }]) => [kind, length])),
    notReviewed,
    base,
    errors: errors.length > 0 ? errors.map(({ message }) => message) : undefined,
    recognised,
  }
}

export function formatJson(report: Report): string {
  return jsonText(reportJson(report))
}
