import { plainFinding } from '../../library/plain-finding.js'
import { nameOfKind } from '../../model/kind.js'
import { groupBy } from '../../util/collections.js'
import { jsonText } from './escape.js'
import type { PlacedFinding, Report } from './report.js'

export function findingJson(finding: PlacedFinding): object {
  return plainFinding(finding, finding.position, finding.otherPosition)
}

export function reportJson(report: Report): object {
  const { findings, waived, reviewed, notReviewed = [], base, errors, recognised, catalogue } = report
  const byKind = [...groupBy(reviewed, ({ object }) => nameOfKind(catalogue.kindOf(object)))]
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
