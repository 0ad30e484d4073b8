import { isatty } from 'node:tty'
import { Option } from 'commander'
import type { RuleFailure } from '../engine/run-rules.js'
import { messageOf } from '../util/text.js'
import { EXIT } from './exit.js'
import { oncePerCause } from './formats/errors.js'
import { formats, type Format, type Formatter } from './formats/index.js'
import { fails, type Report } from './formats/report.js'
import { summaryOf } from './formats/summary.js'
import { formatOption } from './options.js'
import { complain, wantsColour } from './terminal.js'

/** What `check` and `audit` share. */

export interface ReportOptions {
  readonly format: Format
  readonly strict?: boolean
}

// These have no summary, so an empty report would look like a pass.
const FOR_PROGRAMS: readonly Format[] = ['json', 'sarif', 'junit']

export function reportOptions(): Option[] {
  return [formatOption(Object.keys(formats)), new Option('--strict', 'exit with 1 on warnings too')]
}

export function printReport(
  report: Report,
  { format, strict = false }: ReportOptions,
  asText: Formatter = formats.text,
): void {
  const colour = wantsColour(isatty(process.stdout.fd), process.env)
  for (const line of oncePerCause(report.errors).flatMap(({ lines }) => lines)) complain(line)
  if (report.reviewed.length + report.errors.length === 0 && FOR_PROGRAMS.includes(format)) complain(summaryOf(report))
  process.stdout.write((format === 'text' ? asText : formats[format])(report, { colour, strict }))
}

export function reportFailures(failures: readonly RuleFailure[]): void {
  const lines = failures.map(
    ({ rule, error }) => `Rule ${rule} was skipped after an internal error: ${messageOf(error)}`,
  )
  new Set(lines).forEach(line => complain(line))
}

export function exitStatusOf({ findings, errors }: Report, { strict = false }: ReportOptions): number {
  if (errors.length > 0) return EXIT.unusable
  return findings.some(finding => fails(finding, strict)) ? EXIT.findings : EXIT.clean
}
