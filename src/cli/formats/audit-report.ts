import { partiesOf } from '../../engine/audit.js'
import type { FrozenBalancer } from '../../engine/frozen-balancers.js'
import { IMPACTS, type Impact, type Weighed } from '../../engine/impact.js'
import type { Lapsing } from '../../engine/lapsing-overrides.js'
import type { Finding } from '../../model/finding.js'
import type { Reviewed } from '../../model/resource.js'
import { distinct, groupBy, mapDefined } from '../../util/collections.js'
import { counted, listOf, quote } from '../../util/text.js'
import { countOf, type Report } from './report.js'

// What an audit adds to a report, and the sentences that its formats share. None is escaped yet.

export type Grouping = { readonly by: 'namespace' | 'rule' } | { readonly by: 'label'; readonly key: string }

export interface Group {
  /** Undefined for the objects that lack the label. */
  readonly name: string | undefined
  readonly findings: readonly Weighed[]
  /** Its members of frozen load balancers. Empty unless groups were asked for. */
  readonly stuck: readonly { readonly balancer: FrozenBalancer; readonly objects: readonly Reviewed[] }[]
}

export interface UnmatchedPattern {
  readonly pattern: string
  /** It matches a namespace that has nothing to review. */
  readonly exists: boolean
  readonly nearest: string | undefined
}

/** Every list has the worst first. */
export interface AuditReport extends Report {
  readonly findings: readonly Weighed[]
  readonly frozen: readonly FrozenBalancer[]
  /** Undefined if none was asked for. The groups are then namespaces. */
  readonly grouping: Grouping | undefined
  readonly groups: readonly Group[]
  readonly isLabelUnused: boolean
  readonly unmatched: readonly UnmatchedPattern[]
  readonly lapsing: readonly Lapsing[]
  /** Where the policy in use is from, if not the default; and the installed one, if that differs. */
  readonly policy: { readonly inUse: string | undefined; readonly otherInstalled: string | undefined }
  readonly now: number
}

export const IMPACT_WORDS: Readonly<Record<Impact, { readonly tag: string; readonly title: string }>> = {
  frozen: { tag: 'freezes its load balancer', title: 'Faults that freeze a load balancer' },
  'no-traffic': { tag: 'loses traffic', title: 'Routes that get no traffic, or fail' },
  unprotected: { tag: 'unprotected', title: 'Protection that is not in effect' },
  broken: { tag: 'cannot work', title: 'Settings that cannot work' },
  contested: { tag: 'clashes', title: 'Clashes between objects' },
  policy: { tag: 'against the policy', title: 'Against the policy' },
  other: { tag: '', title: 'Other findings' },
}

export function byImpact(findings: readonly Weighed[]): { title: string; findings: Weighed[] }[] {
  const groups = groupBy(findings, ({ impact }) => impact)
  return mapDefined(IMPACTS, impact => {
    const own = groups.get(impact)
    return own && { title: IMPACT_WORDS[impact].title, findings: own }
  })
}

/** Denials and warnings, as the cells of a table. */
export function countsOf(findings: readonly Finding[]): number[] {
  return [countOf(findings, 'deny'), countOf(findings, 'warn')]
}

/** `name` escapes users' text. */
export function groupTitle(
  { name: value }: Group,
  grouping: Grouping | undefined,
  name: (text: string) => string,
): string {
  if (grouping?.by !== 'label') return `${grouping?.by === 'rule' ? 'Rule' : 'Namespace'} ${name(value ?? '')}`
  return value === undefined ? `Without the label ${name(grouping.key)}` : name(`${grouping.key}=${value}`)
}

export function partiesLines(finding: Finding): string[] {
  const parties = partiesOf(finding)
  if (!parties) return []
  const [holder, loser] = [parties.holder.key, parties.loser.key]
  return [
    parties.certain
      ? `Holder: ${holder}. Loser: ${loser}.`
      : `Holder: ${holder}${parties.holder.createdAt <= parties.loser.createdAt ? ' (the older)' : ''}. Newcomer: ${loser}. Neither is sure to be served.`,
  ]
}

export function frozenHeadline({ label, members, certain }: FrozenBalancer): string {
  const { length: namespaces } = distinct(members.map(({ namespace }) => namespace))
  return `The load balancer of ${label} is ${certain ? '' : 'probably '}frozen: no change to its ${members.length} Ingresses in ${counted(namespaces, 'namespace')} takes effect`
}

/** One finding for each rule, and the further objects that break the same rule. */
export function causesOf({ causes }: FrozenBalancer): { finding: Finding; others: Reviewed[] }[] {
  return mapDefined(groupBy(causes, ({ rule }) => rule).values(), same => {
    const finding = same.find(({ severity }) => severity === 'deny') ?? same[0]
    const objects = distinct(same.map(({ object }) => object))
    return finding && { finding, others: objects.filter(object => object !== finding.object) }
  })
}

export function stuckLines({ stuck }: Group): string[] {
  return stuck.map(({ balancer: { label, causes, certain }, objects }) => {
    const keys = (some: readonly Reviewed[], most: number): string =>
      listOf(distinct(some.map(({ key }) => key)), 'and', most)
    const culprits = keys(
      causes.map(({ object }) => object),
      4,
    )
    return `${certain ? 'Stuck' : 'Probably stuck'} on the load balancer of ${label}: ${keys(objects, Infinity)}. The cause is in ${culprits}.`
  })
}

function unmatchedLine({ pattern, exists, nearest }: UnmatchedPattern): string {
  if (exists) return `--namespace ${quote(pattern)} matches only namespaces that have nothing to review.`
  return `--namespace ${quote(pattern)} matches no namespace.${nearest ? ` Did you mean ${nearest}?` : ''}`
}

/** Why the report may not be the one that was meant. */
export function caveatsOf({ unmatched, isLabelUnused, grouping, policy }: AuditReport): string[] {
  const { inUse = 'the default policy', otherInstalled } = policy
  return [
    ...unmatched.map(unmatchedLine),
    ...(isLabelUnused && grouping?.by === 'label'
      ? [`No reviewed object has the label ${quote(grouping.key)}, and no Namespace of one is seen to have it.`]
      : []),
    ...(otherInstalled
      ? [
          `This audit is not using the installed policy (${otherInstalled}) but ${inUse}, so the webhook may judge otherwise. --installed-policy uses the webhook's.`,
        ]
      : []),
  ]
}
