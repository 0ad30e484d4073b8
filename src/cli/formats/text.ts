import picocolors from 'picocolors'
import type { Position } from '../../input/input-error.js'
import { firstReasons, otherPlaceLines, somePaths } from './details.js'
import { inert } from './escape.js'
import { excerptOf } from './excerpt.js'
import { labelOf, placeOf, type PlacedFinding, type Report, type Style } from './report.js'
import { outcomeOf, summaryOf } from './summary.js'
import { onceAcrossTargets, targetLines, type ShownFinding } from './targets.js'

export type Colours = ReturnType<typeof picocolors.createColors>

const TINTS = { deny: 'red', warn: 'yellow', info: 'cyan', bad: 'red', doubtful: 'yellow', clean: 'green' } as const
const MOST_REASONS = 10

export function headingOf({ severity, rule, object }: PlacedFinding, colours: Colours): string {
  return `${colours.bold(colours[TINTS[severity]](severity))} ${colours.dim(`[${rule}]`)} ${inert(labelOf(object))}`
}

export function fixLine({ fix }: PlacedFinding, colours: Colours): string {
  return `${colours.green('Fix:')} ${inert(fix)}`
}

function notReviewedLines({ notReviewed = [] }: Report, { bold, dim }: Colours): string[] {
  if (notReviewed.length === 0) return []
  const { shown, rest } = firstReasons(notReviewed, MOST_REASONS)
  return [
    bold('Not reviewed'),
    ...shown.flatMap(each => [`  ${inert(each.reason)}`, `    ${dim(inert(somePaths(each)))}`]),
    ...rest.map(line => `  ${line}`),
    '',
  ]
}

/** What was not reviewed, and the summary. */
export function closingLines(report: Report, colours: Colours): string[] {
  const summary = colours[TINTS[outcomeOf(report)]](inert(summaryOf(report)))
  return [...notReviewedLines(report, colours), colours.bold(summary)]
}

function excerptLines(position: Position | undefined, marker: string, { dim }: Colours): string[] {
  const excerpt = position && excerptOf(position)
  if (!excerpt) return []
  const number = String(position.line).padStart(4)
  return [
    `  ${dim(`${number} |`)} ${excerpt.text}`,
    `  ${dim(`${' '.repeat(number.length)} |`)} ${' '.repeat(excerpt.indent)}${marker}`,
  ]
}

function linesOf(finding: ShownFinding, colours: Colours): string[] {
  const { position, otherPosition, severity, field, message } = finding
  return [
    `${position ? `${colours.bold(inert(placeOf(position)))}: ` : ''}${headingOf(finding, colours)}`,
    ...excerptLines(position, colours[TINTS[severity]]('^'), colours),
    `  ${inert(`${field}: ${message}`)}`,
    ...otherPlaceLines(finding).map(line => `  ${inert(line)}`),
    ...excerptLines(otherPosition, colours.cyan('^'), colours),
    ...targetLines(finding).map(line => `  ${inert(line)}`),
    `  ${fixLine(finding, colours)}`,
    '',
  ]
}

export function formatText(report: Report, { colour }: Style): string {
  const colours = picocolors.createColors(colour)
  const findings = onceAcrossTargets(report.findings).flatMap(finding => linesOf(finding, colours))
  return `${[...findings, ...closingLines(report, colours)].join('\n')}\n`
}
