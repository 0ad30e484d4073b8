import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { isatty } from 'node:tty'
import { InvalidArgumentError, Option } from 'commander'
import type { RuleFailure } from '../engine/run-rules.js'
import { listOf, messageOf, quote } from '../util/text.js'
import { UsageError } from '../util/usage-error.js'
import { EXIT } from './exit.js'
import { oncePerCause } from './formats/errors.js'
import { formats, type Format, type Formatter } from './formats/index.js'
import { fails, type Report } from './formats/report.js'
import { summaryOf } from './formats/summary.js'
import { formatOption } from './options.js'
import { complain, showProgress, wantsColour } from './terminal.js'

/** What `check` and `audit` share. */

interface ReportFile {
  readonly format: Format
  readonly file: string
}

export interface ReportOptions {
  readonly format: Format
  readonly also?: readonly ReportFile[]
  readonly strict?: boolean
}

// These have no summary, so an empty report would look like a pass.
const FOR_PROGRAMS: readonly Format[] = ['json', 'sarif', 'junit']

function isFormat(name: string): name is Format {
  return Object.hasOwn(formats, name)
}

function collectReportFile(text: string, earlier: readonly ReportFile[] = []): ReportFile[] {
  const [, format = '', file = ''] = /^(\w+)=(.+)$/.exec(text) ?? []
  if (!isFormat(format))
    throw new InvalidArgumentError(`Use FORMAT=FILE, where FORMAT is ${listOf(Object.keys(formats), 'or')}.`)
  return [...earlier, { format, file }]
}

export function reportOptions(): Option[] {
  return [
    formatOption(Object.keys(formats)),
    new Option('--also <format=file>', 'write the report to a file too (repeatable)').argParser(collectReportFile),
    new Option('--strict', 'exit with 1 on warnings too'),
  ]
}

function writeReport(file: string, text: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, text)
  } catch (error) {
    throw new UsageError(`--also cannot write ${quote(file)}: ${messageOf(error)}`)
  }
}

export function printReport<Shown extends Report>(
  report: Shown,
  { format, also = [], strict = false }: ReportOptions,
  ownFormats: Partial<Record<Format, Formatter<Shown>>> = {},
): void {
  showProgress('')
  const colour = wantsColour(isatty(process.stdout.fd), process.env)
  for (const line of oncePerCause(report.errors).flatMap(({ lines }) => lines)) complain(line)
  if (report.reviewed.length + report.errors.length === 0 && FOR_PROGRAMS.includes(format)) complain(summaryOf(report))
  const formatters = { ...formats, ...ownFormats }
  process.stdout.write(formatters[format](report, { colour, strict }))
  for (const { format, file } of also) writeReport(file, formatters[format](report, { colour: false, strict }))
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
