import type { NotReviewed } from '../../input/omissions.js'
import { counted, listOf } from '../../util/text.js'
import { labelOf, placeOf, type PlacedFinding } from './report.js'
import { targetLines, type ShownFinding } from './targets.js'

// Sentences that several formats share. None is escaped yet.

export function otherPlaceLines({ other, otherPosition }: PlacedFinding): string[] {
  return other && otherPosition ? [`${other.key} is at ${placeOf(otherPosition)}`] : []
}

/** A finding in plain lines, for formats that have one field for it. */
export function detailsOf(finding: ShownFinding): string[] {
  const { object, field, message, fix } = finding
  return [
    `${labelOf(object)}: ${field}: ${message}`,
    ...otherPlaceLines(finding),
    ...targetLines(finding),
    `Fix: ${fix}`,
  ]
}

export function somePaths({ paths }: NotReviewed): string {
  return listOf(paths, 'and', 4)
}

/** The first `most` reasons, and a sentence for the rest if there are more. */
export function firstReasons(all: readonly NotReviewed[], most: number): { shown: NotReviewed[]; rest: string[] } {
  const cut = all.slice(most)
  const paths = counted(pathCount(cut), 'path')
  return {
    shown: all.slice(0, most),
    rest: cut.length === 0 ? [] : [`And ${counted(cut.length, 'more reason')}, for ${paths}: --format json lists all.`],
  }
}

export function pathCount(notReviewed: readonly NotReviewed[]): number {
  return new Set(notReviewed.flatMap(({ paths }) => paths)).size
}
