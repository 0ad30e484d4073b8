import type { Catalogue } from '../model/catalogue.js'
import { compareSeverity, type Finding } from '../model/finding.js'
import { groupBy } from '../util/collections.js'
import { compareText } from '../util/text.js'
import { jointPatch } from './fit-patch.js'

/** Of several rivals, the one that keeps the denial up; then the oldest, which usually holds the route. */
function outranks(a: Finding, b: Finding): boolean {
  const order =
    compareSeverity(b.severity, a.severity) ||
    (a.other?.createdAt ?? 0) - (b.other?.createdAt ?? 0) ||
    compareText(a.other?.key ?? '', b.other?.key ?? '')
  return order < 0
}

export function withoutRedundant(findings: readonly Finding[], { ruleById }: Catalogue): readonly Finding[] {
  const givesWay = ({ rule }: Finding): boolean => ruleById.get(rule)?.onlyIfFieldIsClean ?? false
  const faulted = new Set(findings.filter(finding => !givesWay(finding)).map(({ field }) => field))
  return findings.filter(finding => !givesWay(finding) || !faulted.has(finding.field))
}

/** The same for one fault, whichever of several rivals is named. */
export function causeOf({ rule, subject }: Finding): string {
  return `${rule}\n${subject}`
}

export function onePerCause(findings: readonly Finding[]): Finding[] {
  return [...groupBy(findings, causeOf).values()].map(same => {
    const kept = same.reduce((best, finding) => (outranks(finding, best) ? finding : best))
    return kept.patch && same.length > 1 ? { ...kept, patch: jointPatch(same) } : kept
  })
}
