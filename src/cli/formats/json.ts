import { partiesOf } from '../../engine/audit.js'
import type { Resource } from '../../model/resources.js'
import { jsonText } from './escape.js'
import type { PlacedFinding, Report } from './report.js'

function reference({ kind, namespace, name }: Resource): object {
  return { kind, namespace, name }
}

export function findingJson(finding: PlacedFinding): object {
  const { rule, severity, object, field, message, fix, position, other, otherPosition } = finding
  const parties = partiesOf(finding)
  return {
    rule,
    severity,
    object: reference(object),
    field,
    message,
    fix,
    file: position?.file ?? null,
    line: position?.line ?? null,
    column: position?.column,
    other: other && { ...reference(other), file: otherPosition?.file, line: otherPosition?.line },
    conflict: parties && {
      holder: reference(parties.holder),
      loser: reference(parties.loser),
      certain: parties.certain,
    },
  }
}

export function formatJson({ findings, waived, errors }: Report): string {
  return jsonText({
    findings: findings.map(findingJson),
    waived: waived.length > 0 ? waived.map(findingJson) : undefined,
    errors: errors.length > 0 ? errors.map(({ message }) => message) : undefined,
  })
}
