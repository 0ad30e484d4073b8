import type { Position } from '../../input/input-error.js'
import { counted, printable } from '../../model/text.js'
import { countOf, type PlacedFinding, type Report } from './report.js'

function place({ file, line, column }: Position): string {
  return `${file}:${line}:${column}`
}

function linesOf({
  position,
  otherPosition,
  severity,
  rule,
  object,
  other,
  field,
  message,
  fix,
}: PlacedFinding): string[] {
  return [
    `${position ? `${place(position)}: ` : ''}${severity} [${rule}] ${object.kind} ${object.key}`,
    `  ${field}: ${message}`,
    ...(other && otherPosition ? [`  ${other.key} is at ${place(otherPosition)}`] : []),
    `  Fix: ${fix}`,
    '',
  ]
}

export function summaryOf(report: Report): string {
  const { ingresses, services } = report.reviewed
  const scope = `${counted(ingresses, 'Ingress', 'Ingresses')} and ${counted(services, 'Service')}`
  const counts = `${counted(countOf(report, 'deny'), 'denial')} and ${counted(countOf(report, 'warn'), 'warning')}`
  const waived = report.waived.length > 0 ? ` ${counted(report.waived.length, 'more is', 'more are')} waived.` : ''
  return `${report.findings.length === 0 ? 'No findings' : counts} in ${scope}.${waived}`
}

export function formatText(report: Report): string {
  return `${[...report.findings.flatMap(linesOf), summaryOf(report)].map(printable).join('\n')}\n`
}
