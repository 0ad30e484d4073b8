import picocolors from 'picocolors'
import type { Position } from '../../input/input-error.js'
import { inert } from './escape.js'
import { excerptOf } from './excerpt.js'
import { countOf, labelOf, placeOf, type PlacedFinding, type Report, type Style } from './report.js'
import { summaryOf } from './summary.js'

export type Colours = ReturnType<typeof picocolors.createColors>

const TINTS = { deny: 'red', warn: 'yellow', info: 'cyan' } as const

export function headingOf({ severity, rule, object }: PlacedFinding, colours: Colours): string {
  return `${colours.bold(colours[TINTS[severity]](severity))} ${colours.dim(`[${rule}]`)} ${inert(labelOf(object))}`
}

export function fixLine({ fix }: PlacedFinding, colours: Colours): string {
  return `${colours.green('Fix:')} ${inert(fix)}`
}

export function summaryLine(report: Report, { bold, red, yellow, green }: Colours): string {
  const { findings, errors, reviewed } = report
  const isBad = errors.length > 0 || countOf(findings, 'deny') > 0
  const isDoubtful = reviewed.length === 0 || countOf(findings, 'warn') > 0
  return bold((isBad ? red : isDoubtful ? yellow : green)(summaryOf(report)))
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

function linesOf(finding: PlacedFinding, colours: Colours): string[] {
  const { position, otherPosition, severity, other, field, message } = finding
  return [
    `${position ? `${colours.bold(inert(placeOf(position)))}: ` : ''}${headingOf(finding, colours)}`,
    ...excerptLines(position, colours[TINTS[severity]]('^'), colours),
    `  ${inert(`${field}: ${message}`)}`,
    ...(other && otherPosition ? [`  ${inert(`${other.key} is at ${placeOf(otherPosition)}`)}`] : []),
    ...excerptLines(otherPosition, colours.cyan('^'), colours),
    `  ${fixLine(finding, colours)}`,
    '',
  ]
}

export function formatText(report: Report, { colour }: Style): string {
  const colours = picocolors.createColors(colour)
  return `${[...report.findings.flatMap(finding => linesOf(finding, colours)), summaryLine(report, colours)].join('\n')}\n`
}
