import type { Catalogue } from '../../model/catalogue.js'
import { nameOfKind, pluralNameOf } from '../../model/kind.js'
import { kindIdOf } from '../../model/resource.js'
import { distinct, mapDefined } from '../../util/collections.js'
import { capitalised, counted, listOf, quote } from '../../util/text.js'
import { pathCount } from './details.js'
import { countOf, type Report } from './report.js'
import { onceAcrossTargets } from './targets.js'

/** A kind that many clusters lack is named only if there is one. */
function scopeOf({ reviewed, catalogue }: Report): string {
  const counts = mapDefined(catalogue.reviewedKinds, kind => {
    const { length } = reviewed.filter(({ object }) => kindIdOf(object) === kind.id)
    return length > 0 || kind.watch.need !== 'optional'
      ? counted(length, nameOfKind(kind), pluralNameOf(kind))
      : undefined
  })
  const { size: targets } = new Set(reviewed.map(({ target }) => target))
  return `${listOf(counts, 'and', Infinity)}${targets > 1 ? `, in ${targets} targets` : ''}`
}

function anyReviewedKind({ reviewedKinds }: Catalogue): string {
  return listOf(distinct(reviewedKinds.map(({ kind }) => kind)), 'or', Infinity)
}

function tallyOf(report: Report): string {
  const findings = onceAcrossTargets(report.findings)
  const isNew = report.base ? 'new ' : ''
  if (findings.length === 0) return `no ${isNew}findings in ${scopeOf(report)}`
  const [denials, warnings] = [countOf(findings, 'deny'), countOf(findings, 'warn')]
  const counts = `${counted(denials, `${isNew}denial`)} and ${counted(warnings, `${isNew}warning`)}`
  return report.reviewed.length === 0 ? counts : `${counts} in ${scopeOf(report)}`
}

function verdictOf(report: Report): string {
  const { findings, reviewed, errors, notReviewed = [], namespaces, catalogue } = report
  const unread = `${counted(errors.length, 'error')} in the input`
  const leftOut = `${counted(pathCount(notReviewed), 'path was', 'paths were')} left out`
  const isPartial = notReviewed.length > 0
  if (reviewed.length + findings.length === 0) {
    if (errors.length > 0) return `Nothing was reviewed: ${unread}${isPartial ? `, and ${leftOut}` : ''}.`
    const where = namespaces ? ` in namespace ${quote(namespaces.join(','))}` : ''
    const absent = `no ${anyReviewedKind(catalogue)}${where}`
    return `Nothing was reviewed: ${isPartial ? `${leftOut}, and the rest has` : 'there is'} ${absent}.`
  }
  if (errors.length > 0)
    return `Incomplete: ${unread}${isPartial ? `, and ${leftOut}` : ''}. What could be read has ${tallyOf(report)}.`
  return isPartial
    ? `Partly reviewed: ${leftOut}. The rest has ${tallyOf(report)}.`
    : `${capitalised(tallyOf(report))}.`
}

export function baseLines({ base }: Report): string[] {
  if (!base) return []
  const old = base.oldFindings > 0 ? `; ${counted(base.oldFindings, 'old finding is', 'old findings are')} not` : ''
  return [`Only findings that are new since ${quote(base.ref)} are shown${old}.`]
}

function filterLines({ filteredOut }: Report): string[] {
  const { findings = [], frozen = 0 } = filteredOut ?? {}
  const counts = [
    [countOf(findings, 'deny'), 'denial'],
    [countOf(findings, 'warn'), 'warning'],
    [countOf(findings, 'info'), 'note'],
    [frozen, 'frozen load balancer'],
  ] as const
  const hidden = mapDefined(counts, ([count, noun]) => (count > 0 ? counted(count, noun) : undefined))
  return hidden.length > 0 ? [`Filtered out: ${listOf(hidden)}.`] : []
}

function stuckLines({ stuck = 0 }: Report): string[] {
  return stuck > 0 ? [`${counted(stuck, 'Ingress is', 'Ingresses are')} on a frozen load balancer.`] : []
}

/** Never reads like a pass if something was unreadable or left out, or there was nothing to review. Not yet escaped. */
export function summaryOf(report: Report): string {
  const { length: waived } = onceAcrossTargets(report.waived)
  const more = waived > 0 ? [`${counted(waived, 'more is', 'more are')} waived.`] : []
  return [verdictOf(report), ...more, ...stuckLines(report), ...filterLines(report), ...baseLines(report)].join(' ')
}

/** `clean` only if all the input was reviewed, and nothing in it warns. */
export function outcomeOf(report: Report): 'bad' | 'doubtful' | 'clean' {
  const { findings, errors, reviewed, notReviewed = [] } = report
  if (errors.length > 0 || countOf(findings, 'deny') > 0) return 'bad'
  if (stuckLines(report).length + filterLines(report).length > 0) return 'doubtful'
  return reviewed.length === 0 || notReviewed.length > 0 || countOf(findings, 'warn') > 0 ? 'doubtful' : 'clean'
}
