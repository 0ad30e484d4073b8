/** Which of the certain patches can be written, as judged by a review of the result. */
import { isDeepStrictEqual } from 'node:util'
import { placePatch, type FileEdit } from '../../fix/place-patch.js'
import { Refusal, SourceFiles } from '../../fix/source-file.js'
import type { Drafts } from '../../fix/trial-input.js'
import { fingerprintOf } from '../../library/plain-finding.js'
import { identityOf, type Resource } from '../../model/resource.js'
import { distinct, distinctBy, groupBy, sumOf } from '../../util/collections.js'
import { labelOf, unfolded, type PlacedFinding } from '../formats/report.js'
import type { Checked } from './review-input.js'

/** Edits that are made together, and the findings that they mend: one in each target that uses the lines. */
export interface Repair {
  readonly edits: readonly FileEdit[]
  readonly findings: readonly PlacedFinding[]
}

export interface Left {
  readonly finding: PlacedFinding
  readonly reason: string
}

interface Plan {
  readonly repairs: Repair[]
  readonly left: Left[]
}

interface Trial {
  /** Why the file of this edit must stay as it is, if it must. */
  readonly whyNot: (edit: FileEdit) => string | undefined
  readonly reviewWith: (drafts: Drafts) => Promise<Checked>
}

function placeKey({ file, start }: FileEdit): string {
  return `${file.path}\0${start}`
}

function editKey(edit: FileEdit): string {
  return `${placeKey(edit)}\0${edit.text}`
}

function editsOf(repairs: readonly Repair[]): FileEdit[] {
  return distinctBy(
    repairs.flatMap(({ edits }) => edits),
    editKey,
  )
}

export function draftsOf(repairs: readonly Repair[]): Drafts {
  return new Map([...groupBy(editsOf(repairs), ({ file }) => file)].map(([file, own]) => [file.path, file.edited(own)]))
}

function leave({ findings }: Repair, reason: string): Left[] {
  return findings.map(finding => ({ finding, reason }))
}

function ownerKey({ target = '', object }: Pick<PlacedFinding, 'target' | 'object'>): string {
  return `${target}\0${identityOf(object)}`
}

/** Two misspelt keys may mean the same one. */
function fieldsSetBy({ findings }: Repair): string[] {
  return distinct(
    findings.flatMap(
      finding => finding.patch?.ops.map(({ path }) => `${ownerKey(finding)}\0${finding.copy ?? 0}${path}`) ?? [],
    ),
  )
}

function candidatesIn({ findings }: Checked, whyNot: Trial['whyNot']): Plan {
  const files = new SourceFiles()
  const left: Left[] = []
  const placed = unfolded(findings).flatMap(finding => {
    const { patch, locate } = finding
    if (!patch?.safe || !locate) return []
    const edits = placePatch(patch, locate, files)
    const reason = edits instanceof Refusal ? edits.message : edits.map(whyNot).find(Boolean)
    if (reason !== undefined) left.push({ finding, reason })
    return reason !== undefined || edits instanceof Refusal ? [] : { finding, edits }
  })
  const all = [...groupBy(placed, ({ edits }) => edits.map(editKey).join('\0')).values()].map(same => ({
    edits: same[0]?.edits ?? [],
    findings: same.map(({ finding }) => finding),
  }))
  const byPlace = groupBy(editsOf(all), placeKey)
  const byField = groupBy(all.flatMap(fieldsSetBy), field => field)
  const isDisputed = (repair: Repair): boolean =>
    repair.edits.some(edit => byPlace.get(placeKey(edit))?.length !== 1) ||
    fieldsSetBy(repair).some(field => byField.get(field)?.length !== 1)
  return {
    repairs: all.filter(repair => !isDisputed(repair)),
    left: [...left, ...all.filter(isDisputed).flatMap(repair => leave(repair, 'another patch changes the same field'))],
  }
}

/** Without the target, whose name may hold a path that differs in a copy. */
function faultKey(finding: PlacedFinding): string {
  return `${finding.severity} ${fingerprintOf({ ...finding, target: undefined })}`
}

function unreadCount({ errors, failures, notReviewed = [] }: Checked): number {
  return errors.length + failures.length + sumOf(notReviewed, ({ paths }) => paths.length)
}

/** An overlay that drops a misspelt key of its base has no finding, and would gain the setting unseen. */
function changedBystander(before: Checked, after: Checked, repairs: readonly Repair[]): Resource | undefined {
  const rules = new Set(repairs.flatMap(({ findings }) => findings.map(({ rule }) => rule)))
  const faulty = new Set(
    unfolded(before.findings)
      .filter(({ rule }) => rules.has(rule))
      .map(ownerKey),
  )
  const later = groupBy(after.reviewed, ({ object }) => identityOf(object))
  return before.reviewed.find(
    entry =>
      !faulty.has(ownerKey(entry)) &&
      !later.get(identityOf(entry.object))?.some(({ object }) => isDeepStrictEqual(object, entry.object)) &&
      // A chart may print random values.
      !entry.position?.isTemplate,
  )?.object
}

function objection(before: Checked, after: Checked, repairs: readonly Repair[]): string | undefined {
  if (unreadCount(after) > unreadCount(before) || after.reviewed.length !== before.reviewed.length)
    return 'a build or a review would fail after it'
  const earlier = groupBy(unfolded(before.findings), faultKey)
  const mended = groupBy(
    repairs.flatMap(({ findings }) => findings),
    faultKey,
  )
  for (const [key, same] of groupBy(unfolded(after.findings), faultKey)) {
    const [first] = same
    if (!first || same.length <= (earlier.get(key)?.length ?? 0) - (mended.get(key)?.length ?? 0)) continue
    if (mended.has(key)) return 'the finding would stay'
    if (first.severity !== 'info') return `it would bring a new finding, [${first.rule}] ${first.message}`
  }
  const bystander = changedBystander(before, after, repairs)
  return bystander && `it would also change a copy of ${labelOf(bystander)} that does not have the finding`
}

/** One review is enough unless a repair does harm. That one is then found by halving. */
export async function planFixes(before: Checked, { whyNot, reviewWith }: Trial): Promise<Plan> {
  const { repairs: candidates, left } = candidatesIn(before, whyNot)
  let repairs: Repair[] = []
  const attempt = async (some: readonly Repair[]): Promise<void> => {
    const [first, second] = some
    if (!first) return
    const together = [...repairs, ...some]
    const reason = objection(before, await reviewWith(draftsOf(together)), together)
    if (reason === undefined) repairs = together
    else if (!second) left.push(...leave(first, reason))
    else for (const half of [some.slice(0, some.length >> 1), some.slice(some.length >> 1)]) await attempt(half)
  }
  await attempt(candidates)
  return { repairs, left }
}
