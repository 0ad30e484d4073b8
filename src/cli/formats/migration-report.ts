import type { Migration, Sorted } from '../../explain/migration/index.js'
import { compareReasons, keyOf, merged, STATUSES, type Reason, type Status } from '../../explain/migration/reason.js'
import type { Finding } from '../../model/finding.js'
import { concat, groupBy, mapDefined } from '../../util/collections.js'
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

export function notesOf({
  left: { onTarget, otherClass, solvers },
  notes,
  target,
  listsAll,
}: MigrationReport['migration']): string[] {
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
    !listsAll &&
      'Findings that a reason tells, and warnings that are there today, are only counted. --severity warn lists them.',
  ].filter(note => note !== false)
}

/** A reason, once for all the Ingresses that have it. */
export interface Listed extends Reason {
  readonly number: number
  readonly count: number
  readonly tag: string
}

/** Ingresses that have the same reasons: of one team, or of one name in many. */
export interface Row {
  readonly teams: readonly string[]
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

const MOST_ALIKE = 3

function partOf(teams: readonly Team[], team: Team | undefined, byLabel: boolean): Part {
  const all = concat(teams, ({ sorted }) => concat(sorted, ({ reasons }) => reasons))
  const same = groupBy(all, keyOf)
  const reasons = merged(all)
    .map(reason => ({ ...reason, count: same.get(keyOf(reason))?.length ?? 0 }))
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
  const rows = concat(teams, ({ name = '', sorted }) =>
    mapDefined(
      groupBy(sorted, numbersOf),
      ([numbers, own]) =>
        own[0] && {
          teams: [name],
          status: own[0].status,
          numbers,
          names: own.map(({ ingress }) => (byLabel ? ingress.key : ingress.name)),
        },
    ),
  )
  const folded = concat(groupBy(rows, ({ names, numbers }) => `${names.join()} ${numbers}`).values(), alike =>
    alike[0] && alike.length > MOST_ALIKE ? [{ ...alike[0], teams: concat(alike, row => row.teams) }] : alike,
  )
  return { team, reasons, rows: folded }
}

/** The first column of a row, and the teams that it stands for if they are many. `escape` is for users' text. */
export function cellsOf({ teams, names }: Row, escape: (text: string) => string): [team: string, ingresses: string] {
  const [who, what] = [teams.map(escape).join(', '), names.map(escape).join(', ')]
  return teams.length > 1 ? [`${teams.length} namespaces`, `${what}, in ${who}`] : [who, what]
}

export function partsOf({ migration: { teams }, grouping }: MigrationReport): Part[] {
  if (grouping && grouping.by !== 'rule') return teams.map(team => partOf([team], team, grouping.by === 'label'))
  return teams.length > 0 ? [partOf(teams, undefined, false)] : []
}

export function teamTitle({ name }: Team, { grouping }: MigrationReport, escape: (text: string) => string): string {
  return groupTitle({ name, findings: [], stuck: [] }, grouping, escape)
}

/** The audit without the warnings that are there today, or that a reason tells. Its tables still count them. */
export function withoutRetold(report: MigrationReport): AuditReport {
  const { migration } = report
  const isShown = (finding: Finding): boolean =>
    migration.listsAll ||
    migration.standingOf(finding) === 'untold' ||
    (finding.severity === 'deny' && migration.standingOf(finding) === 'old')
  const groups = report.groups.map(group => ({ ...group, findings: group.findings.filter(isShown) }))
  return { ...report, groups: groups.filter(({ findings, stuck }) => findings.length + stuck.length > 0) }
}
