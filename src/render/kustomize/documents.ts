/** The documents that a kustomization lists, in files or inline. */
import { existsSync, readFileSync, statSync } from 'node:fs'
import { readDocuments, type Locate } from '../../input/documents.js'
import { decodeText } from '../../input/encoding.js'
import type { Position } from '../../input/input-error.js'
import { fieldsAt, referencesAt, textAt, type Field } from '../../input/kustomization.js'
import { MAX_FILE_BYTES } from '../../input/limits.js'

export interface Located {
  readonly value: unknown
  readonly locate: Locate
}

/** A kustomization, or the settings of a generator or transformer. Its paths start from `folder`. */
export interface Settings {
  readonly folder: string
  readonly fields: unknown
  readonly locate: Locate
}

export interface Document extends Located {
  readonly text: string
  /** Why it has no value. */
  readonly problem?: string
}

/** How sops marks a value. */
export const ENCRYPTED_VALUE = /ENC\[AES256_GCM,/
/** How git-crypt, Ansible Vault, age and PGP begin a file. */
const ENCRYPTED_FILE =
  /^(\0GITCRYPT|\$ANSIBLE_VAULT;|age-encryption\.org\/|-----BEGIN (AGE ENCRYPTED FILE|PGP MESSAGE))/

/** Empty for what is no file. */
function bytesOf(file: string): Buffer {
  const entry = existsSync(file) ? statSync(file) : undefined
  return entry?.isFile() && entry.size <= MAX_FILE_BYTES ? readFileSync(file) : Buffer.alloc(0)
}

function textOf(file: string): string {
  return decodeText(bytesOf(file)).text
}

export function isEncrypted(file: string): boolean {
  const text = bytesOf(file).toString('latin1')
  return ENCRYPTED_FILE.test(text) || ENCRYPTED_VALUE.test(text)
}

function parse(file: string, text: string): Document[] {
  const locate: Locate = () => ({ file, line: 1, column: 1, source: '' })
  return [...readDocuments(file, text)].map(document =>
    'error' in document ? { value: null, locate, text: document.text, problem: document.error.message } : document,
  )
}

export function documentsIn(file: string): Document[] {
  return parse(file, textOf(file))
}

/** A place inside a `|` block, as a place in its file. Other ways to write a text only give the field's own line. */
function inBlock(field: Position, inner: Position): Position {
  const line = field.line + inner.line
  const source = textOf(field.file).split('\n')[line - 1]?.trimEnd() ?? ''
  if (!/\|[-+\d]*\s*(#.*)?$/.test(field.source) || !source.endsWith(inner.source)) return field
  return { file: field.file, line, column: inner.column + source.length - inner.source.length, source }
}

/** The documents in a field's text, or in the file that it names. */
export function documentsOf({ folder, fields, locate }: Settings, pattern: string): (Document & { at: Field })[] {
  const isText = /(^|\.)(patch|patches|jsonOp)$/.test(pattern)
  const references = isText ? [] : referencesAt(folder, fields, 'patch', [pattern])
  return fieldsAt(fields, pattern).flatMap(at => {
    if (typeof at.value !== 'string') return []
    const reference = references.find(({ steps }) => steps.join() === at.steps.join())
    if (reference) return reference.isRemote ? [] : documentsIn(reference.path).map(document => ({ ...document, at }))
    return parse(at.steps.join('.'), at.value).map(document => ({
      ...document,
      at,
      locate: (steps: readonly string[]) => inBlock(locate(at.steps), document.locate(steps)),
    }))
  })
}

export function below(locate: Locate, prefix: readonly string[]): Locate {
  return steps => locate([...prefix, ...steps])
}

/** The entries that a pattern finds, each as settings of its own. */
export function entries({ folder, fields, locate }: Settings, pattern: string): Settings[] {
  return fieldsAt(fields, pattern).map(({ steps, value }) => ({ folder, fields: value, locate: below(locate, steps) }))
}

/** One item of `replacements` is a replacement, or names a file with one or a list of them. */
export function replacementsIn(item: Settings): Settings[] {
  if (!textAt(item.fields, 'path')) return [item]
  return documentsOf(item, 'path').flatMap(({ value, locate }) => {
    const file = { folder: item.folder, fields: value, locate }
    return Array.isArray(value) ? entries(file, '*') : [file]
  })
}
