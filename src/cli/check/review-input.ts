import { reviewApply, type ApplyOptions } from '../../engine/apply.js'
import type { RuleFailure } from '../../engine/run-rules.js'
import { byReason } from '../../input/omissions.js'
import type { Input, Target } from '../../input/targets.js'
import type { Finding } from '../../model/finding.js'
import { identityOf } from '../../model/resource.js'
import type { ClusterStore } from '../../store/store.js'
import type { PlacedFinding, Report } from '../formats/report.js'

export interface Checked extends Report {
  readonly failures: readonly RuleFailure[]
}

type TargetReport = Pick<Checked, 'findings' | 'waived' | 'reviewed' | 'failures'>

function reviewTarget({ name: target, resources }: Target, store: ClusterStore, options: ApplyOptions): TargetReport {
  const manifests = resources.map(({ resource }) => resource)
  const { findings, waived, failures } = store.withChanges(new Map(), () => reviewApply(manifests, store, options))
  const located = new Map(resources.map(entry => [identityOf(entry.resource), entry]))
  const place = (finding: Finding): PlacedFinding => ({
    ...finding,
    target,
    position: located.get(identityOf(finding.object))?.locate(finding.field),
    otherPosition:
      finding.other && located.get(identityOf(finding.other))?.locate(finding.otherField ?? 'metadata.name'),
  })
  const reviewed = [...located.values()].flatMap(entry => {
    const { resource } = entry
    if (!store.catalogue.isReviewed(resource)) return []
    return {
      object: resource,
      target,
      // Locating parses the document again, and most formats never ask.
      get position() {
        return entry.locate('metadata.name')
      },
    }
  })
  return { findings: findings.map(place), waived: waived.map(place), reviewed, failures }
}

/** Judges each target as one apply to the store, which is left as it was. */
export function reviewInput(
  { targets, errors, omissions }: Input,
  store: ClusterStore,
  options: ApplyOptions,
): Checked {
  const reports = targets.map(target => reviewTarget(target, store, options))
  return {
    catalogue: store.catalogue,
    findings: reports.flatMap(({ findings }) => findings),
    waived: reports.flatMap(({ waived }) => waived),
    reviewed: reports.flatMap(({ reviewed }) => reviewed),
    failures: reports.flatMap(({ failures }) => failures),
    notReviewed: byReason(omissions),
    errors,
  }
}
