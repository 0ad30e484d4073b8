import type { Finding } from '../../model/finding.js'
import type { PlacedFinding, Report } from './report.js'

export function findingJson(finding: Finding & Partial<PlacedFinding>): object {
  const { rule, severity, object, field, message, fix, position, other, otherPosition } = finding
  return {
    rule,
    severity,
    object: { kind: object.kind, namespace: object.namespace, name: object.name },
    field,
    message,
    fix,
    file: position?.file ?? null,
    line: position?.line ?? null,
    other: other && {
      kind: other.kind,
      namespace: other.namespace,
      name: other.name,
      file: otherPosition?.file,
      line: otherPosition?.line,
    },
  }
}

export function formatJson({ findings }: Report): string {
  return `${JSON.stringify({ findings: findings.map(findingJson) }, undefined, 2)}\n`
}
