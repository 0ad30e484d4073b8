import { YAMLException } from 'js-yaml'
import { messageOf } from '../util/text.js'
import { Expander } from './expand.js'
import { loadYaml } from './go-yaml.js'
import { InputError, type Position } from './input-error.js'
import { MAX_DEPTH } from './limits.js'
import { fieldFinder, positionFinder } from './locate.js'
import { splitDocuments, type Piece } from './split.js'
import { syntaxHint } from './syntax-hints.js'
import { findBareTemplate, UNRENDERED } from './templates.js'
import { unfilledInFlow } from './unfilled.js'

export type Locate = (steps: readonly string[]) => Position
type PositionAt = (offset: number) => Position

export type ManifestDocument = { readonly text: string } & (
  { readonly value: unknown; readonly locate: Locate } | { readonly error: InputError }
)

function locator({ text, offset }: Piece, positionAt: PositionAt): Locate {
  const find = fieldFinder(text)
  return steps => positionAt(offset + find(steps))
}

function explain(error: unknown, piece: Piece, positionAt: PositionAt): InputError {
  const at = ({ file, line }: Position, cause: string): InputError => new InputError(file, line, cause)
  const template = findBareTemplate(piece.text)
  if (template !== undefined) return at(positionAt(piece.offset + template), UNRENDERED)
  if (!(error instanceof YAMLException)) return at(locator(piece, positionAt)([]), messageOf(error))
  const position = positionAt(piece.offset + Math.min(error.mark.position, piece.text.trimEnd().length))
  if (error.reason.includes('maxDepth')) return at(position, `nested past the limit of ${MAX_DEPTH} levels`)
  if (/\{\{-? ?(\.|include |template |tpl |printf )/.test(position.source)) return at(position, UNRENDERED)
  const unfilled = unfilledInFlow(position)
  if (unfilled) return unfilled
  const hint = syntaxHint(piece.text, error.mark.position)
  if (hint) return at(positionAt(piece.offset + hint.offset), hint.cause)
  return at(position, `bad syntax: ${error.reason}`)
}

/** The YAML and JSON documents of a text with `\n` line ends, with the values that kubectl would send. */
export function* readDocuments(
  file: string,
  text: string,
  isWanted?: (text: string) => boolean,
): Iterable<ManifestDocument> {
  const positionAt = positionFinder(file, text)
  const expander = new Expander()
  for (const piece of splitDocuments(text)) {
    if (isWanted?.(piece.text) === false) continue
    try {
      if (piece.text.startsWith('---')) throw new Error('bad syntax: only a comment may follow --- on its line')
      const value = loadYaml(piece.text)
      expander.expand(value, piece.text.length)
      if (value !== null) yield { value, locate: locator(piece, positionAt), text: piece.text }
    } catch (error) {
      yield { error: explain(error, piece, positionAt), text: piece.text }
    }
  }
}
