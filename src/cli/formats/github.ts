import { printable } from '../../util/text.js'
import { detailsOf, firstReasons, somePaths } from './details.js'
import { oncePerCause, originOf } from './errors.js'
import { inert } from './escape.js'
import { isFile, placeOf, relativePath, type Report } from './report.js'
import { summaryOf } from './summary.js'
import { onceAcrossTargets, type ShownFinding } from './targets.js'

const COMMANDS = { deny: 'error', warn: 'warning', info: 'notice' } as const
// GitHub shows ten notices per step, and findings need some.
const MOST_REASONS = 4

type Properties = Readonly<Record<string, string | number | undefined>>

function command(name: string, properties: Properties, lines: readonly string[]): string {
  const listed = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined ? [] : [`${key}=${printable(String(value).replace(/[%\r\n:,]/g, encodeURIComponent))}`],
  )
  return `::${name} ${listed.join(',')}::${lines.map(inert).join('\n').replace(/[%\n]/g, encodeURIComponent)}`
}

function inCheckout(file: string, line: number | undefined, col?: number): Properties {
  return isFile(file) ? { file: relativePath(file), line, col } : {}
}

function annotation(finding: ShownFinding): string {
  const { severity, rule, position } = finding
  const place = position && inCheckout(position.file, position.line, position.column)
  // The log shows the message alone.
  const lines = [...detailsOf(finding), ...(position ? [`At ${placeOf(position)}`] : [])]
  return command(COMMANDS[severity], { ...place, title: rule }, lines)
}

function notices({ notReviewed = [] }: Report): string[] {
  const { shown, rest } = firstReasons(notReviewed, MOST_REASONS)
  return [...shown.map(each => [each.reason, somePaths(each)]), ...rest.map(line => [line])].map(lines =>
    command('notice', { title: 'Not reviewed' }, lines),
  )
}

/** Workflow commands, which GitHub Actions shows as annotations. */
export function formatGithub(report: Report): string {
  const errors = oncePerCause(report.errors).map(({ error, lines }) => {
    const { file, line } = originOf(error)
    return command('error', { ...inCheckout(file, line), title: 'Unreadable input' }, lines)
  })
  const annotations = onceAcrossTargets(report.findings).map(annotation)
  return `${[...errors, ...notices(report), ...annotations, inert(summaryOf(report))].join('\n')}\n`
}
