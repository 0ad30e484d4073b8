import type { Report } from './report.js'

export function formatJson(report: Report): string {
  const findings = report.findings.map(
    ({ rule, severity, object, field, message, fix, position, other, otherPosition }) => ({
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
    }),
  )
  return `${JSON.stringify({ findings }, undefined, 2)}\n`
}
