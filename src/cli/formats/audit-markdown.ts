import type { FrozenBalancer } from '../../engine/frozen-balancers.js'
import { describeLapse } from '../../engine/lapsing-overrides.js'
import type { Finding, Severity } from '../../model/finding.js'
import type { Reviewed } from '../../model/resource.js'
import { concat, sumOf } from '../../util/collections.js'
import {
  byImpact,
  causesOf,
  caveatsOf,
  countsOf,
  frozenHeadline,
  groupTitle,
  IMPACT_WORDS,
  partiesLines,
  stuckLines,
  type AuditReport,
  type Group,
} from './audit-report.js'
import { code, listItem, prose, table } from './markup.js'
import { recognitionLines } from './recognition.js'
import { labelOf } from './report.js'
import { summaryOf } from './summary.js'

const SEVERITY_WORDS: Readonly<Record<Severity, string>> = { deny: '**Denial**', warn: 'Warning', info: 'Note' }
const LEGEND =
  'The worst comes first. A denial is a fault that the webhook refuses in a new object once it enforces; a warning is let through. Nothing that is stored is changed or removed.'
// A shared warning's own message names this many.
const NAMED_IN_MESSAGE = 3

function section(heading: string, items: readonly string[]): string[] {
  return items.length > 0 ? [heading, items.join('\n')] : []
}

function names(objects: readonly Reviewed[]): string {
  return objects.map(({ key }) => code(key)).join(', ')
}

function findingItem(finding: Finding): string {
  const { severity, object, rule, field, message, fix, alsoAffects = [] } = finding
  return listItem([
    `${SEVERITY_WORDS[severity]}: ${code(labelOf(object))} (${code(rule)})`,
    `${code(field)}: ${prose(message)}`,
    ...partiesLines(finding).map(prose),
    ...(alsoAffects.length > NAMED_IN_MESSAGE ? [`All that it also affects: ${names(alsoAffects)}`] : []),
    `**Fix:** ${prose(fix)}`.trimEnd(),
  ])
}

function frozenBlocks(balancer: FrozenBalancer): string[] {
  const causes = causesOf(balancer).map(({ finding: { object, rule, message, fix }, others }) =>
    listItem([
      `**Cause:** ${code(labelOf(object))} (${code(rule)})`,
      prose(message),
      ...(others.length > 0 ? [`Also in: ${names(others)}`] : []),
      `**Fix:** ${prose(fix)}`.trimEnd(),
    ]),
  )
  const stuck = listItem([`**Stuck:** ${names(balancer.members)}`])
  return section(`## ${prose(frozenHeadline(balancer))}`, [...causes, stuck])
}

function overview({ findings, groups, grouping }: AuditReport): string[] {
  if (findings.length === 0) return []
  const impacts = byImpact(findings).map(({ title, findings: own }) => [title, ...countsOf(own)])
  const rows = groups.map(group => {
    const [worst] = group.findings
    const stuck = sumOf(group.stuck, ({ objects }) => objects.length)
    const impact =
      stuck > 0 && worst?.impact !== 'frozen'
        ? `${stuck} stuck on a frozen load balancer`
        : worst && IMPACT_WORDS[worst.impact].tag
    return [groupTitle(group, grouping, code), ...countsOf(group.findings), impact ?? '']
  })
  return [
    '## Overview',
    LEGEND,
    table(['Impact', 'Denials', 'Warnings'], impacts),
    ...(rows.length > 1 ? [table(['Group', 'Denials', 'Warnings', 'At worst'], rows)] : []),
  ]
}

function groupBlocks(group: Group, { grouping }: AuditReport): string[] {
  return [
    `## ${groupTitle(group, grouping, code)}`,
    ...stuckLines(group).map(prose),
    ...byImpact(group.findings).flatMap(({ title, findings }) => section(`### ${title}`, findings.map(findingItem))),
  ]
}

/** A document to hand to a team. Unlike a comment on a pull request, it is never cut. */
export function auditMarkdown(report: AuditReport, opening: readonly string[]): string {
  const { namespaces, policy, now, frozen, lapsing, groups, waived, recognised, catalogue } = report
  const scope = namespaces ? `Namespaces: ${namespaces.map(code).join(', ')}.` : 'All namespaces.'
  const basis = recognised ? recognitionLines(recognised, catalogue) : []
  const blocks = [
    '<!-- ingress-guard -->',
    '# ingress-guard audit',
    `Date: ${new Date(now).toISOString().slice(0, 10)}. ${scope} Policy: ${policy.inUse ? code(policy.inUse) : 'the default'}.`,
    prose(summaryOf(report)),
    ...caveatsOf(report).map(caveat => `> ${prose(caveat)}`),
    ...opening,
    ...concat(frozen, frozenBlocks),
    ...overview(report),
    ...section(
      '## Exceptions that lapse',
      lapsing.map(lapse => listItem([prose(describeLapse(lapse))])),
    ),
    ...concat(groups, group => groupBlocks(group, report)),
    ...section('## Waived', waived.map(findingItem)),
    ...section(
      '## Recognised',
      basis.map(({ text }) => listItem([prose(text)])),
    ),
  ]
  return `${blocks.join('\n\n')}\n`
}

export function formatAuditMarkdown(report: AuditReport): string {
  return auditMarkdown(report, [])
}
