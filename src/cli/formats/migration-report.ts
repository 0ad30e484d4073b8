import { RESTATING_RULES, type Migration, type Sorted } from '../../explain/migration/index.js'
import { compareReasons, STATUSES, type Reason, type Status } from '../../explain/migration/reason.js'
import type { Finding } from '../../model/finding.js'
import { concat, distinct, groupBy, mapDefined } from '../../util/collections.js'
import { counted, listOf, quote } from '../../util/text.js'
import { groupTitle, type AuditReport } from './audit-report.js'

// What `--as-class` adds to an audit, and the sentences that its formats share. None is escaped yet.

export interface Team {
  /** Undefined for the Ingresses that lack the label. */
  readonly name: string | undefined
  readonly sorted: readonly Sorted[]
}

export interface MigrationReport extends AuditReport {
  readonly migration: Migration & {
    readonly teams: readonly Team[]
    /** Findings were asked for by rule or severity, so none is left out for being a reason too. */
    readonly listsAll: boolean
  }
}

export const STATUS_WORDS: Readonly<Record<Status, string>> = {
  blocked: 'blocked',
  'needs-change': 'needs change',
  ready: 'ready',
}

export function countOf(sorted: readonly Sorted[], wanted: Status): number {
  return sorted.filter(({ status }) => status === wanted).length
}

function losesProtection({ reasons }: Sorted): boolean {
  return reasons.some(({ protection }) => protection)
}

export function urgencyOf(sorted: readonly Sorted[]): number {
  return (
    4 * Number(sorted.some(losesProtection)) +
    2 * Number(countOf(sorted, 'blocked') > 0) +
    Number(countOf(sorted, 'ready') < sorted.length)
  )
}

export function titleOf({ target: { kind, name, title, isKnown } }: Migration): string {
  return `Moving to ${kind} ${quote(name)}${isKnown ? ` (${title})` : ''}`
}

export function countsLine(sorted: readonly Sorted[]): string {
  const counts = STATUSES.toReversed().map(status => `${countOf(sorted, status)} ${STATUS_WORDS[status]}`)
  const { length: open } = sorted.filter(losesProtection)
  return `${counted(sorted.length, 'Ingress', 'Ingresses')} to move: ${counts.join(', ')}.${open > 0 ? ` ${open} would lose a protection.` : ''}`
}

export function notesOf({ left: { onTarget, otherClass, solvers }, notes, target }: Migration): string[] {
  return [
    ...notes,
    onTarget.length > 0 && `Already on the class: ${onTarget.length}.`,
    otherClass.length > 0 && `Left on other classes: ${otherClass.length}.`,
    solvers.length > 0 &&
      `Solvers of cert-manager, which follow the class in their Issuer: ${listOf(
        solvers.map(({ key }) => key),
        'and',
        3,
      )}.`,
    target.kind === 'GatewayClass' &&
      'The findings are those of today. Run check and diff on the routes once they are written.',
  ].filter(note => note !== false)
}

/** A reason, once for all the Ingresses that have it. */
export interface Listed extends Reason {
  readonly number: number
  readonly count: number
  readonly tag: string
}

/** A team's Ingresses that have the same reasons. */
export interface Row {
  readonly team: Team
  readonly status: Status
  readonly numbers: string
  readonly names: readonly string[]
}

/** All teams together, or with `--group-by` each alone, so that its part can be handed out. */
export interface Part {
  readonly team: Team | undefined
  readonly reasons: readonly Listed[]
  readonly rows: readonly Row[]
}

function partOf(teams: readonly Team[], team: Team | undefined, byLabel: boolean): Part {
  const keyOf = ({ id, problem }: Reason): string => `${id} ${problem}`
  const all = concat(teams, ({ sorted }) => concat(sorted, ({ reasons }) => reasons))
  const reasons = mapDefined(
    groupBy(all, keyOf).values(),
    same => same[0] && { ...same[0], count: same.length, details: distinct(concat(same, ({ details }) => details)) },
  )
    .sort((a, b) => compareReasons(a, b) || b.count - a.count)
    .map((reason, index) => ({
      ...reason,
      number: index + 1,
      tag: STATUS_WORDS[reason.status] + (reason.protection ? ', protection' : ''),
    }))
  const numberOf = new Map(reasons.map(reason => [keyOf(reason), reason.number]))
  const numbersOf = (one: Sorted): string =>
    mapDefined(one.reasons, reason => numberOf.get(keyOf(reason)))
      .sort((a, b) => a - b)
      .join(', ')
  const rows = concat(teams, own =>
    mapDefined(
      groupBy(own.sorted, numbersOf),
      ([numbers, same]) =>
        same[0] && {
          team: own,
          status: same[0].status,
          numbers,
          names: same.map(({ ingress }) => (byLabel ? ingress.key : ingress.name)),
        },
    ),
  )
  return { team, reasons, rows }
}

export function partsOf({ migration: { teams }, grouping }: MigrationReport): Part[] {
  if (grouping && grouping.by !== 'rule') return teams.map(team => partOf([team], team, grouping.by === 'label'))
  return teams.length > 0 ? [partOf(teams, undefined, false)] : []
}

export function teamTitle({ name }: Team, { grouping }: MigrationReport, escape: (text: string) => string): string {
  return groupTitle({ name, findings: [], stuck: [] }, grouping, escape)
}

/** The audit without the findings that the reasons tell already. Its tables still count them. */
export function withoutRetold(report: MigrationReport): AuditReport {
  const { sorted, listsAll } = report.migration
  const told = new Map(sorted.map(({ ingress, reasons }) => [ingress.key, reasons.map(({ rule }) => rule)]))
  const isRetold = ({ rule, object }: Finding): boolean => {
    const rules = object.kind === 'Ingress' ? told.get(object.key) : undefined
    return !listsAll && rules !== undefined && (rules.includes(rule) || RESTATING_RULES.includes(rule))
  }
  const groups = report.groups.map(group => ({ ...group, findings: group.findings.filter(found => !isRetold(found)) }))
  return { ...report, groups: groups.filter(({ findings, stuck }) => findings.length + stuck.length > 0) }
}
