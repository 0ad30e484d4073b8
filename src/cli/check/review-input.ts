import { dirname } from 'node:path'
import { reviewApply, type ApplyOptions } from '../../engine/apply.js'
import { reviewChange } from '../../engine/change.js'
import { mergeReviews } from '../../engine/conflict-pairs.js'
import type { Review } from '../../engine/review.js'
import type { RuleFailure } from '../../engine/run-rules.js'
import { reviewUndecoded } from '../../engine/variable-warnings.js'
import { byReason, type Omission } from '../../input/omissions.js'
import type { Input, Target } from '../../input/targets.js'
import type { LocatedUndecoded } from '../../input/unfilled.js'
import type { Catalogue } from '../../model/catalogue.js'
import type { Finding } from '../../model/finding.js'
import { identityOf, type Resource } from '../../model/resource.js'
import type { ClusterStore } from '../../store/store.js'
import { groupBy, mapDefined, sumOf } from '../../util/collections.js'
import { perRecord } from '../../util/memo.js'
import { counted } from '../../util/text.js'
import { relativePath, type PlacedFinding, type Report } from '../formats/report.js'
import { showProgress } from '../terminal.js'
import { problemsSince } from './base-problems.js'
import { pairTargets } from './base-targets.js'
import type { Base } from './base.js'
import { softenedBeforePlugins } from './before-plugin.js'

export interface Checked extends Report {
  readonly failures: readonly RuleFailure[]
}

export interface ReviewOptions extends Pick<ApplyOptions, 'mutated' | 'now'> {
  /** Only what is new since then is reported. */
  readonly base?: Base | undefined
}

type TargetReport = Pick<Checked, 'findings' | 'waived' | 'reviewed' | 'failures'>

const OTHER_CLUSTERS =
  'These files may be for different clusters: if so, say that under targets in .ingress-guard.yaml, or check each folder in a run of its own.'

function mayBeForOtherClusters(finding: PlacedFinding, { ruleById }: Catalogue): boolean {
  const { rule, severity, wouldDeny, target, position, otherPosition } = finding
  if (target !== undefined || !position || !otherPosition || !ruleById.get(rule)?.isConflict) return false
  // The templates of one piped chart lie in several folders, and are one release.
  if (position.isTemplate && otherPosition.isTemplate) return false
  return (
    (severity === 'deny' || wouldDeny === true) &&
    dirname(relativePath(position.file)) !== dirname(relativePath(otherPosition.file))
  )
}

function toReport({ name: target, resources }: Target, review: Review, catalogue: Catalogue): TargetReport {
  const copies = groupBy(resources, ({ resource }) => identityOf(resource))
  const place = (finding: Finding): PlacedFinding => {
    const { object, copy = 0, field, other, otherCopy = 0, otherField = 'metadata.name' } = finding
    const entry = copies.get(identityOf(object))?.[copy]
    const { standsFor } = finding
    const placed = {
      ...finding,
      target,
      position: entry?.locate(field),
      locate: entry && ((other: string) => entry.locate(other)),
      unfold: standsFor && (() => standsFor.map(place)),
      otherPosition: other && copies.get(identityOf(other))?.[otherCopy]?.locate(otherField),
    }
    return mayBeForOtherClusters(placed, catalogue) ? { ...placed, fix: `${placed.fix} ${OTHER_CLUSTERS}` } : placed
  }
  const reviewed = resources.flatMap(entry => {
    const { resource } = entry
    if (!catalogue.isReviewed(resource)) return []
    return {
      object: resource,
      target,
      // Locating parses the document again, and most formats never ask.
      get position() {
        return entry.locate('metadata.name')
      },
    }
  })
  return { findings: review.findings.map(place), waived: review.waived.map(place), reviewed, failures: review.failures }
}

function undecodedAmong(omissions: readonly Omission[]): LocatedUndecoded[] {
  return mapDefined(omissions, ({ undecoded }) => undecoded)
}

/** The warnings of the objects that a variable keeps out of the apply. */
function reportUndecoded({ omissions }: Input, store: ClusterStore, { base, now }: ReviewOptions): TargetReport {
  const keyOf = ({ object, variable }: LocatedUndecoded): string => `${identityOf(object)} ${variable.name}`
  const old = new Set(undecodedAmong(base?.omissions ?? []).map(keyOf))
  const fresh = undecodedAmong(omissions).filter(one => !old.has(keyOf(one)))
  const positions = new Map(fresh.map(({ object, position }) => [object, position]))
  const place = (finding: Finding): PlacedFinding => ({ ...finding, position: positions.get(finding.object) })
  const { findings, waived } = mergeReviews(fresh.map(one => reviewUndecoded(one, store, now)))
  return { findings: findings.map(place), waived: waived.map(place), reviewed: [], failures: [] }
}

function forFiles(
  { resources }: Target,
  { mutated, now }: ReviewOptions,
  base?: ReadonlyMap<Resource, string>,
): ApplyOptions {
  const located = new Map(resources.map(entry => [entry.resource, entry]))
  const originOf = perRecord((resource: Resource) => ({
    file: base?.get(resource) ?? relativePath(located.get(resource)?.locate('').file ?? ''),
  }))
  return { mutated, now, mayHoldVariables: true, fileOf: resource => originOf(resource).file }
}

function manifestsOf({ resources }: Target): Resource[] {
  return resources.map(({ resource }) => resource)
}

function joined(
  reports: readonly TargetReport[],
  problems: Pick<Input, 'errors' | 'omissions'>,
  catalogue: Catalogue,
): Checked {
  return {
    catalogue,
    findings: reports.flatMap(({ findings }) => findings),
    waived: reports.flatMap(({ waived }) => waived),
    reviewed: reports.flatMap(({ reviewed }) => reviewed),
    failures: reports.flatMap(({ failures }) => failures),
    notReviewed: byReason(problems.omissions),
    errors: problems.errors,
  }
}

function reviewSince(base: Base, input: Input, store: ClusterStore, options: ReviewOptions): Checked {
  const problems = problemsSince(base, input)
  const changes = pairTargets(base.targets, input.targets).map(({ head, base: files }) => {
    const revisions = {
      base: [...files.keys()],
      head: manifestsOf(head),
      mayStillExist: (manifest: Resource) => problems.mayHide(files.get(manifest) ?? ''),
    }
    const review = store.withChanges(new Map(), () => reviewChange(revisions, store, forFiles(head, options, files)))
    return { ...toReport(head, review, store.catalogue), oldFindings: review.oldFindings }
  })
  const oldFindings = sumOf(changes, change => change.oldFindings)
  return {
    ...joined([...changes, reportUndecoded(input, store, options)], problems, store.catalogue),
    base: { ref: base.ref, oldFindings },
  }
}

/** Judges each target as one apply to the store, which is left as it was. */
export function reviewInput(input: Input, store: ClusterStore, options: ReviewOptions): Checked {
  const checked = options.base ? reviewSince(options.base, input, store, options) : reviewWhole(input, store, options)
  return { ...checked, findings: softenedBeforePlugins(checked.findings, input.omissions) }
}

function reviewWhole(input: Input, store: ClusterStore, options: ReviewOptions): Checked {
  const reports = input.targets.map((target, done) => {
    showProgress(`Reviewing: ${done} of ${counted(input.targets.length, 'target')}`)
    const review = store.withChanges(new Map(), () =>
      reviewApply(manifestsOf(target), store, forFiles(target, options)),
    )
    return toReport(target, review, store.catalogue)
  })
  return joined([...reports, reportUndecoded(input, store, options)], input, store.catalogue)
}
