import type { Severity } from '../../model/finding.js'
import { otherPlaceLines, somePaths } from './details.js'
import { oncePerCause } from './errors.js'
import { code, comment, listItem, prose, table, type Section } from './markup.js'
import { countOf, fails, labelOf, placeOf, tallyByRule, type Report, type Style } from './report.js'
import { summaryOf } from './summary.js'
import { onceAcrossTargets, targetLines, type ShownFinding } from './targets.js'

// With more findings than this, a table says what they are about.
const FEW_FINDINGS = 10
const MOST_RULES = 10

function verdictOf({ findings, errors, reviewed, notReviewed = [] }: Report, { strict }: Style): string {
  if (findings.some(finding => fails(finding, strict))) return 'failed'
  if (errors.length > 0) return 'unreadable input'
  if (reviewed.length + findings.length === 0) return 'nothing was reviewed'
  if (notReviewed.length > 0) return 'partly reviewed'
  return countOf(findings, 'warn') > 0 ? 'passed with warnings' : 'passed'
}

function findingItem(finding: ShownFinding): string {
  const { position, object, rule, field, message, fix } = finding
  return listItem([
    `${position ? `${code(placeOf(position))}: ` : ''}${code(labelOf(object))} (${code(rule)})`,
    `${code(field)}: ${prose(message)}`,
    ...[...otherPlaceLines(finding), ...targetLines(finding)].map(prose),
    `**Fix:** ${prose(fix)}`.trimEnd(),
  ])
}

function ruleTable(findings: readonly ShownFinding[]): string[] {
  if (findings.length <= FEW_FINDINGS) return []
  const rows = tallyByRule(findings).map(({ rule, deny, warn }) => [code(rule), deny, warn])
  const rest = rows.length > MOST_RULES ? [[`${rows.length - MOST_RULES} more`, '', '']] : []
  return [table(['Rule', 'Denials', 'Warnings'], [...rows.slice(0, MOST_RULES), ...rest])]
}

/** A comment on a pull request, or a job's summary. */
export function formatMarkdown(report: Report, style: Style): string {
  const { errors, waived, notReviewed = [] } = report
  const findings = onceAcrossTargets(report.findings)
  const itemsOf = (severity: Severity): string[] =>
    findings.filter(finding => finding.severity === severity).map(findingItem)
  const sections: Section[] = [
    { title: 'Denials', open: 10, items: itemsOf('deny') },
    { title: 'Unreadable input', open: 5, items: oncePerCause(errors).map(({ lines }) => listItem(lines.map(prose))) },
    { title: 'Warnings', open: 5, items: itemsOf('warn') },
    {
      title: 'Not reviewed',
      open: 3,
      items: notReviewed.map(each => listItem([prose(each.reason), code(somePaths(each))])),
    },
    { title: 'Notes', open: 0, items: itemsOf('info') },
    { title: 'Waived', open: 0, items: onceAcrossTargets(waived).map(findingItem) },
  ]
  const opening = [`### ingress-guard: ${verdictOf(report, style)}`, prose(summaryOf(report)), ...ruleTable(findings)]
  return comment('ingress-guard', opening, sections)
}
