import picocolors from 'picocolors'
import { partiesOf } from '../../engine/audit.js'
import type { Finding } from '../../model/finding.js'
import { groupBy } from '../../util/collections.js'
import { inert } from './escape.js'
import { recognitionLines } from './recognition.js'
import { tallyByRule, type Report, type Style } from './report.js'
import { closingLines, fixLine, headingOf, type Colours } from './text.js'

function partiesLine(finding: Finding): string[] {
  const parties = partiesOf(finding)
  if (!parties) return []
  const [holder, loser] = [parties.holder.key, parties.loser.key]
  return [
    parties.certain
      ? `Holder: ${holder}. Loser: ${loser}.`
      : `Holder: ${holder}${parties.holder.createdAt <= parties.loser.createdAt ? ' (the older)' : ''}. Newcomer: ${loser}. Neither is sure to be served.`,
  ]
}

function findingLines(finding: Finding, colours: Colours): string[] {
  const details = [`${finding.field}: ${finding.message}`, ...partiesLine(finding)].map(inert)
  return [`  ${headingOf(finding, colours)}`, ...[...details, fixLine(finding, colours)].map(line => `    ${line}`)]
}

function tableByRule(findings: readonly Finding[], { bold }: Colours): string[] {
  const rows = tallyByRule(findings)
  const width = Math.max(...rows.map(({ rule }) => rule.length))
  const line = (rule: string, ...counts: readonly (string | number)[]): string =>
    rule.padEnd(width) + counts.map(count => String(count).padStart(12)).join('')
  return rows.length === 0
    ? []
    : [
        bold(line('Rule', 'Denials', 'Warnings', 'Namespaces')),
        ...rows.map(row => line(row.rule, row.deny, row.warn, row.namespaces)),
        '',
      ]
}

function recognisedSection({ recognised, catalogue }: Report, { bold }: Colours): string[] {
  const lines = recognised ? recognitionLines(recognised, catalogue) : []
  const shown = lines.flatMap(({ text, fix }) => [`  ${inert(text)}`, ...(fix ? [`    ${inert(fix)}`] : [])])
  return lines.length > 0 ? [bold('Recognised'), ...shown, ''] : []
}

/** Findings by namespace, then what they rest on, then a summary by rule. */
export function formatAuditText(report: Report, { colour }: Style): string {
  const colours = picocolors.createColors(colour)
  const sections = [...groupBy(report.findings, ({ object }) => object.namespace)].flatMap(([namespace, own]) => [
    colours.bold(`Namespace ${inert(namespace)}`),
    ...own.flatMap(finding => findingLines(finding, colours)),
    '',
  ])
  return `${[...sections, ...recognisedSection(report, colours), ...tableByRule(report.findings, colours), ...closingLines(report, colours)].join('\n')}\n`
}
