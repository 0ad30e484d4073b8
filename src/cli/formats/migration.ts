import picocolors from 'picocolors'
import type { Sorted } from '../../explain/migration/index.js'
import { referenceTo } from '../../library/plain-finding.js'
import { concat } from '../../util/collections.js'
import { counted, listOf } from '../../util/text.js'
import { auditJson } from './audit-json.js'
import { auditMarkdown } from './audit-markdown.js'
import { formatAuditText } from './audit-text.js'
import { inert, jsonText } from './escape.js'
import { code, listItem, prose, table } from './markup.js'
import {
  cellsOf,
  countOf,
  countsLine,
  notesOf,
  partsOf,
  STATUS_WORDS,
  teamTitle,
  titleOf,
  withoutRetold,
  type Listed,
  type MigrationReport,
  type Row,
} from './migration-report.js'
import type { Style } from './report.js'

const MOST_DETAILS = 4
const TINTS = { blocked: 'red', 'needs-change': 'yellow', ready: 'green' } as const

function headline({ problem, count, rule }: Listed): string {
  return `${problem} (${counted(count, 'Ingress', 'Ingresses')}${rule ? `; rule ${rule}` : ''})`
}

/** A finding's message takes a line. Names share one. */
function detailLines({ details, rule }: Listed, name = inert, sentence = inert): string[] {
  if (!rule) return details.length > 0 ? [listOf(details.map(name), 'and', MOST_DETAILS)] : []
  const rest = details.length - 2
  return [...details.slice(0, 2), ...(rest > 0 ? [`${rest} more: --rule ${rule} lists all.`] : [])].map(sentence)
}

function text(report: MigrationReport, style: Style): string {
  const colours = picocolors.createColors(style.colour)
  const { migration } = report
  const reasonLines = (reason: Listed): string[] => [
    `${String(reason.number).padStart(3)}. ${colours[TINTS[reason.status]](`[${reason.tag}]`)} ${inert(headline(reason))}`,
    ...detailLines(reason).map(line => `     ${colours.dim(line)}`),
    `     ${colours.green('Fix:')} ${inert(reason.fix)}`,
  ]
  const parts = concat(partsOf(report), ({ team, reasons, rows }) => {
    const width = Math.max(...rows.map(row => cellsOf(row, inert)[0].length))
    const rowLine = (row: Row): string => {
      const [who, what] = cellsOf(row, inert)
      const status = colours[TINTS[row.status]](STATUS_WORDS[row.status].padEnd(12))
      return `  ${team ? '' : `${who.padEnd(width)}  `}${status}  ${what}${row.numbers && ` (${row.numbers})`}`
    }
    if (team)
      return [colours.bold(teamTitle(team, report, inert)), ...rows.map(rowLine), ...concat(reasons, reasonLines), '']
    const listed = reasons.length > 0 ? [colours.bold('Reasons'), ...concat(reasons, reasonLines), ''] : []
    return [...listed, colours.bold('Ingresses by namespace, with their reasons'), ...rows.map(rowLine), '']
  })
  const head = [colours.bold(inert(titleOf(migration))), ...notesOf(migration).map(note => `  ${inert(note)}`), '']
  return `${[...head, ...parts].join('\n')}\n${formatAuditText(withoutRetold(report), style)}${colours.bold(countsLine(migration.sorted))}\n`
}

function markdown(report: MigrationReport): string {
  const { migration } = report
  const reasonItem = (reason: Listed): string =>
    listItem([
      `**${reason.number}. ${reason.tag}:** ${prose(headline(reason))}`,
      ...detailLines(reason, code, prose),
      `**Fix:** ${prose(reason.fix)}`,
    ])
  const parts = concat(partsOf(report), ({ team, reasons, rows }) => [
    `### ${team ? teamTitle(team, report, code) : 'Reasons and Ingresses'}`,
    reasons.map(reasonItem).join('\n'),
    table(
      [...(team ? [] : ['Namespace']), 'Status', 'Ingresses', 'Reasons'],
      rows.map(row => {
        const [who, what] = cellsOf(row, code)
        return [...(team ? [] : [who]), STATUS_WORDS[row.status], what, row.numbers]
      }),
    ),
  ])
  const notes = notesOf(migration).map(note => listItem([prose(note)]))
  const blocks = [`## ${prose(titleOf(migration))}`, `**${countsLine(migration.sorted)}**`, notes.join('\n'), ...parts]
  return auditMarkdown(withoutRetold(report), blocks.filter(Boolean))
}

function countsJson(sorted: readonly Sorted[]): object {
  return {
    ready: countOf(sorted, 'ready'),
    needsChange: countOf(sorted, 'needs-change'),
    blocked: countOf(sorted, 'blocked'),
  }
}

function json(report: MigrationReport): string {
  const { target, sorted, teams, left, notes } = report.migration
  const { id } = target.kind === 'IngressClass' ? target.controller : target.implementation
  const migration = {
    target: { kind: target.kind, name: target.name, controller: id, installed: target.isInstalled },
    counts: countsJson(sorted),
    notes,
    teams: teams.map(({ name = null, sorted: own }) => ({
      name,
      counts: countsJson(own),
      ingresses: own.map(({ ingress, from, status, reasons }) => ({
        object: referenceTo(ingress),
        from,
        status,
        reasons: reasons.map(({ equivalent = null, ...reason }) => ({ ...reason, equivalent })),
      })),
    })),
    notMoved: Object.fromEntries(Object.entries(left).map(([why, ingresses]) => [why, ingresses.map(referenceTo)])),
  }
  return jsonText({ ...auditJson(report), migration })
}

export const MIGRATION_FORMATS = { text, markdown, json }
