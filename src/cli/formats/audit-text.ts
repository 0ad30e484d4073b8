import picocolors from 'picocolors'
import type { FrozenBalancer } from '../../engine/frozen-balancers.js'
import type { Weighed } from '../../engine/impact.js'
import { describeLapse } from '../../engine/lapsing-overrides.js'
import { concat } from '../../util/collections.js'
import { listOf } from '../../util/text.js'
import {
  byImpact,
  causesOf,
  countsOf,
  frozenHeadline,
  groupTitle,
  IMPACT_WORDS,
  partiesLines,
  stuckLines,
  type AuditReport,
} from './audit-report.js'
import { inert } from './escape.js'
import { recognitionLines } from './recognition.js'
import { labelOf, tallyByRule, type Style } from './report.js'
import { closingLines, fixLine, headingOf, type Colours } from './text.js'

function indented(lines: readonly string[]): string[] {
  return lines.map(line => `  ${line}`)
}

function section(title: string, lines: readonly string[], { bold }: Colours): string[] {
  return lines.length > 0 ? [bold(title), ...indented(lines), ''] : []
}

function frozenLines(balancer: FrozenBalancer, colours: Colours): string[] {
  const causes = causesOf(balancer).flatMap(({ finding, others }) => [
    `Cause: ${inert(labelOf(finding.object))} ${colours.dim(`[${finding.rule}]`)}`,
    ...indented([
      inert(finding.message),
      fixLine(finding, colours),
      ...(others.length > 0
        ? [
            inert(
              `Also in: ${listOf(
                others.map(({ key }) => key),
                'and',
                Infinity,
              )}.`,
            ),
          ]
        : []),
    ]),
  ])
  const stuck = `Stuck: ${balancer.members.map(({ key }) => key).join(', ')}`
  return section(colours.red(inert(frozenHeadline(balancer))), [...causes, inert(stuck)], colours)
}

function findingLines(finding: Weighed, colours: Colours): string[] {
  const { tag } = IMPACT_WORDS[finding.impact]
  const details = [`${finding.field}: ${finding.message}`, ...partiesLines(finding)].map(inert)
  return [
    headingOf(finding, colours) + (tag && ` ${colours.dim(`(${tag})`)}`),
    ...indented([...details, fixLine(finding, colours)]),
  ]
}

type Row = readonly [name: string, ...counts: readonly (string | number)[]]

function tableLines(headings: Row, rows: readonly Row[], { bold }: Colours): string[] {
  const width = Math.max(...[headings, ...rows].map(([name]) => name.length))
  const line = ([name, ...counts]: Row): string =>
    name.padEnd(width) + counts.map(count => String(count).padStart(12)).join('')
  return rows.length === 0 ? [] : [bold(line(headings)), ...rows.map(line), '']
}

function recognisedLines({ recognised, catalogue }: AuditReport): string[] {
  const lines = recognised ? recognitionLines(recognised, catalogue) : []
  return lines.flatMap(({ text, fix }) => [inert(text), ...(fix ? indented([inert(fix)]) : [])])
}

/** Frozen load balancers, the findings by group, what they rest on, and summaries. */
export function formatAuditText(report: AuditReport, { colour }: Style): string {
  const colours = picocolors.createColors(colour)
  const { frozen, groups, grouping, findings, lapsing } = report
  const lines = [
    ...concat(frozen, balancer => frozenLines(balancer, colours)),
    ...concat(groups, group =>
      section(
        groupTitle(group, grouping, inert),
        [...stuckLines(group).map(inert), ...concat(group.findings, finding => findingLines(finding, colours))],
        colours,
      ),
    ),
    ...section('Recognised', recognisedLines(report), colours),
    ...tableLines(
      ['Rule', 'Denials', 'Warnings', 'Namespaces'],
      tallyByRule(findings).map(({ rule, deny, warn, namespaces }) => [rule, deny, warn, namespaces]),
      colours,
    ),
    ...tableLines(
      ['Impact', 'Denials', 'Warnings'],
      byImpact(findings).map(({ title, findings: own }) => [title, ...countsOf(own)]),
      colours,
    ),
    ...section('Exceptions that lapse', lapsing.map(describeLapse).map(inert), colours),
    ...closingLines(report, colours),
  ]
  return `${lines.join('\n')}\n`
}
