import { Option } from 'commander'
import type { RuleFailure } from '../engine/run-rules.js'
import { messageOf } from '../model/text.js'
import { EXIT } from './exit.js'
import { formats, type Format } from './formats/index.js'
import { countOf, type Report } from './formats/report.js'
import { complain } from './terminal.js'

/** What `check` and `audit` share. */

export interface ReportOptions {
  readonly format: Format
  readonly strict?: boolean
}

export function reportOptions(): Option[] {
  return [
    new Option('--format <name>', 'the form of the output').choices(Object.keys(formats)).default('text'),
    new Option('--strict', 'exit with 1 on warnings too'),
  ]
}

export function reportFailures(failures: readonly RuleFailure[]): void {
  const lines = failures.map(
    ({ rule, error }) => `Rule ${rule} was skipped after an internal error: ${messageOf(error)}`,
  )
  new Set(lines).forEach(line => complain(line))
}

export function exitStatusOf(report: Report, { strict }: ReportOptions): number {
  return countOf(report, 'deny') > 0 || (strict && countOf(report, 'warn') > 0) ? EXIT.findings : EXIT.clean
}
