import { placePatch, type FileEdit } from '../../fix/place-patch.js'
import { Refusal, type SourceFiles } from '../../fix/source-file.js'
import { groupBy } from '../../util/collections.js'
import type { PlacedFinding } from './report.js'

function replacement({ file, start, end, text }: FileEdit): object {
  const [from, to] = [file.placeOf(start), file.placeOf(end)]
  return {
    deletedRegion: { startLine: from.line, startColumn: from.column, endLine: to.line, endColumn: to.column },
    insertedContent: { text: file.withLineEnds(text) },
  }
}

/** A finding's patch as SARIF's `artifactChanges`. None, unless a file spells out all that it changes. */
export function artifactChanges(finding: PlacedFinding, files: SourceFiles, uriOf: (file: string) => string): object[] {
  const { patch, locate } = finding
  const edits = patch && locate ? placePatch(patch, locate, files) : []
  if (edits instanceof Refusal) return []
  return [...groupBy(edits, ({ position }) => position.file)].map(([file, own]) => ({
    artifactLocation: { uri: uriOf(file) },
    replacements: own.map(replacement),
  }))
}
