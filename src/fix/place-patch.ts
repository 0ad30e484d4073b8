/** Turns a patch of an object into edits of the files that spell it out. */
import { basename } from 'node:path'
import { isMap, isScalar, type Pair } from 'yaml'
import { sourceOf } from '../input/chart-origins.js'
import { loadYaml } from '../input/go-yaml.js'
import type { Position } from '../input/input-error.js'
import { Layout } from '../input/layout.js'
import { findBareTemplate } from '../input/templates.js'
import type { Patch, PatchOp } from '../model/finding.js'
import { pointerSteps } from '../util/field.js'
import { perRecord } from '../util/memo.js'
import { entryAt, keyOf, mapAt, NOT_LITERAL, rangeOf, refuseShared, type Holder } from './literal.js'
import { Refusal, type ParsedPiece, type SourceFile, type SourceFiles, type TextEdit } from './source-file.js'
import { deleting, inserting, rewriting } from './yaml-edits.js'

export interface FileEdit extends TextEdit {
  readonly file: SourceFile
  /** Of the field, under the name that the file was read by. */
  readonly position: Position
}

const TEMPLATE = 'a template is never edited'
const TEMPLATE_NAME = /\.(j2|jinja2?|tpl|tmpl|gotmpl|template|erb)(\.ya?ml|\.json)?$/i

const natureOf = perRecord(({ path, text }: SourceFile) => ({
  isTemplate:
    TEMPLATE_NAME.test(basename(path)) ||
    findBareTemplate(text) !== undefined ||
    new Layout([]).chartOf(path) !== undefined,
}))

function refuseTemplate(file: SourceFile, { text }: ParsedPiece): void {
  if (text.includes('{{') || natureOf(file).isTemplate) throw new Refusal(TEMPLATE)
  if (sourceOf(text)) throw new Refusal('helm printed this document, so mend its chart')
}

/** For an `add`, the map that gets the key. */
function stepsToFind(op: PatchOp): string[] {
  const steps = pointerSteps(op.op === 'move' ? op.from : op.path)
  return op.op === 'add' ? steps.slice(0, -1) : steps
}

function parentAt({ document }: ParsedPiece, offset: number, name: string): Holder['map'] {
  if (/^\d+$/.test(name)) {
    const { map, steps } = mapAt(document, offset)
    if (rangeOf(map)[0] === offset && /^\d+$/.test(steps.at(-1) ?? '')) return map
  }
  const { value } = entryAt(document, offset, name).pair
  if (!isMap(value)) throw new Refusal(NOT_LITERAL)
  refuseShared(value, document)
  return value
}

function editFor(op: PatchOp, piece: ParsedPiece, offset: number, leaving: Pair[]): TextEdit {
  const { text, document } = piece
  const [name = '', newName = ''] = [stepsToFind(op).at(-1), pointerSteps(op.path).at(-1)]
  if (op.op === 'add') {
    const map = parentAt(piece, offset, name)
    const present = map.items.find(pair => keyOf(pair) === newName)
    refuseShared(present?.value, document)
    return present ? rewriting(text, present.value, op.value) : inserting(text, map, newName, op.value, leaving)
  }
  // An operation of a kustomization's JSON patch has the field under `value`.
  const { map, pair } = entryAt(document, offset, name, ...(op.op === 'replace' ? ['value'] : []))
  if (op.op === 'move') {
    if (map.items.some(other => keyOf(other) === newName)) throw new Refusal('the right key is there too')
    return rewriting(text, pair.key, newName)
  }
  refuseShared(pair.value, document)
  if (op.op === 'remove') {
    leaving.push(pair)
    return deleting(text, map, pair)
  }
  const { value } = pair
  const isLiteral =
    isScalar(value) &&
    (value.source === op.was || (typeof op.was === 'number' && loadYaml(value.source ?? '') === op.was))
  if (!isLiteral) throw new Refusal(NOT_LITERAL)
  return rewriting(text, value, op.value)
}

/** All edits of the patch, or why one of them cannot be made. */
export function placePatch(
  { ops }: Patch,
  locate: (field: string) => Position,
  files: SourceFiles,
): FileEdit[] | Refusal {
  const leaving: Pair[] = []
  const place = (op: PatchOp): FileEdit => {
    const position = locate(
      stepsToFind(op)
        .map(step => `[${step}]`)
        .join(''),
    )
    if (position.isTemplate) throw new Refusal(TEMPLATE)
    const file = files.open(position.file)
    const offset = file.offsetOf(position)
    const piece = file.pieceAt(offset)
    refuseTemplate(file, piece)
    const { start, end, text } = editFor(op, piece, offset - piece.offset, leaving)
    return { file, position, start: piece.offset + start, end: piece.offset + end, text }
  }
  try {
    return ops.map(place)
  } catch (error) {
    if (error instanceof Refusal) return error
    throw error
  }
}
