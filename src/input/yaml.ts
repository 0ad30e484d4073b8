import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseAllDocuments,
  type Document,
  type DocumentOptions,
  type ParseOptions,
  type SchemaOptions,
} from 'yaml'
import { messageOf } from '../model/text.js'
import { InputError, type Position } from './input-error.js'
import { syntaxHint } from './syntax-hints.js'

export interface YamlDocument {
  readonly value: unknown
  /** The place of a field, or of the nearest field around it that the file has. */
  locate(steps: readonly string[]): Position
}

function offsetOf(document: Document, steps: readonly string[]): number {
  let node: unknown = document.contents
  let offset = document.contents?.range?.[0] ?? 0
  for (const step of steps) {
    if (isAlias(node)) node = node.resolve(document)
    const pair = isMap(node) ? node.items.findLast(({ key }) => isScalar(key) && String(key.value) === step) : undefined
    const marker: unknown = isSeq(node) ? node.items[Number(step)] : pair?.key
    if (!isNode(marker)) break
    offset = marker.range?.[0] ?? offset
    node = pair ? pair.value : marker
  }
  return offset
}

type Dialect = ParseOptions & DocumentOptions & SchemaOptions

/** YAML 1.2, so that `off` and a namespace called `no` stay text. A repeated key would drop a part of the policy. */
export const POLICY_YAML: Dialect = { version: '1.2', merge: true, uniqueKeys: true }

export function* parseYaml(file: string, text: string, dialect = POLICY_YAML): Iterable<YamlDocument | InputError> {
  const lineCounter = new LineCounter()
  const options = { ...dialect, prettyErrors: false, logLevel: 'error', lineCounter } as const
  for (const document of parseAllDocuments(text, options)) {
    const locate = (steps: readonly string[]): Position => {
      const { line, col } = lineCounter.linePos(offsetOf(document, steps))
      const source = text.slice(lineCounter.lineStarts[line - 1], lineCounter.lineStarts[line]).trimEnd()
      return { file, line, column: col, source }
    }
    const [syntaxError] = document.errors
    if (syntaxError) {
      const { offset = syntaxError.pos[0], cause = syntaxError.message } = syntaxHint(text, syntaxError.pos[1]) ?? {}
      yield new InputError(file, lineCounter.linePos(offset).line, cause)
      continue
    }
    try {
      yield { value: document.toJS(), locate }
    } catch (error) {
      yield new InputError(file, locate([]).line, messageOf(error))
    }
  }
}
