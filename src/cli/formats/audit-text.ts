import { partiesOf } from '../../engine/audit.js'
import { groupBy } from '../../model/collections.js'
import type { Finding } from '../../model/finding.js'
import { compareText, printable } from '../../model/text.js'
import type { Report } from './report.js'
import { summaryOf } from './text.js'

function partiesLine(finding: Finding): string[] {
  const parties = partiesOf(finding)
  if (!parties) return []
  const [holder, loser] = [parties.holder.key, parties.loser.key]
  return [
    parties.certain
      ? `Holder: ${holder}. Loser: ${loser}.`
      : `Holder: ${holder} (the older). Newcomer: ${loser}. Neither is sure to be served.`,
  ]
}

function findingLines(finding: Finding): string[] {
  const { severity, rule, object, field, message, fix } = finding
  const details = [`${field}: ${message}`, ...partiesLine(finding), `Fix: ${fix}`]
  return [`  ${severity} [${rule}] ${object.kind} ${object.key}`, ...details.map(line => `    ${line}`)]
}

function tableByRule(findings: readonly Finding[]): string[] {
  const rows = [...groupBy(findings, ({ rule }) => rule)]
    .map(([rule, own]) => ({
      rule,
      deny: own.filter(({ severity }) => severity === 'deny').length,
      warn: own.filter(({ severity }) => severity === 'warn').length,
      namespaces: new Set(own.map(({ object }) => object.namespace)).size,
    }))
    .sort((a, b) => b.deny - a.deny || b.warn - a.warn || compareText(a.rule, b.rule))
  const width = Math.max(...rows.map(({ rule }) => rule.length))
  const line = (rule: string, ...counts: readonly (string | number)[]): string =>
    rule.padEnd(width) + counts.map(count => String(count).padStart(12)).join('')
  return rows.length === 0
    ? []
    : [
        line('Rule', 'Denials', 'Warnings', 'Namespaces'),
        ...rows.map(row => line(row.rule, row.deny, row.warn, row.namespaces)),
        '',
      ]
}

/** Findings by namespace, then a summary by rule. */
export function formatAuditText(report: Report): string {
  const sections = [...groupBy(report.findings, ({ object }) => object.namespace)].flatMap(([namespace, own]) => [
    `Namespace ${namespace}`,
    ...own.flatMap(findingLines),
    '',
  ])
  return `${[...sections, ...tableByRule(report.findings), summaryOf(report)].map(printable).join('\n')}\n`
}
