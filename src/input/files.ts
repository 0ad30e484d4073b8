import { createReadStream, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { getSystemErrorMap } from 'node:util'
import { compareText, messageOf } from '../util/text.js'
import { decodeText, NOT_UTF8, type DecodedText } from './encoding.js'
import { InputError } from './input-error.js'
import { HOW_TO_SHRINK, MAX_FILE_BYTES, MIB } from './limits.js'

export interface TextFile extends DecodedText {
  readonly name: string
  /** Found in a folder, where other YAML may lie too, rather than named by the user. */
  readonly discovered: boolean
}

const MANIFEST_NAME = /\.(ya?ml|json)$/i
export const STDIN = '<stdin>'

function unreadable(path: string, error: unknown): InputError {
  if (error instanceof InputError) return error
  const errno = error instanceof Error && 'errno' in error ? Number(error.errno) : NaN
  return new InputError(path, undefined, getSystemErrorMap().get(errno)?.[1] ?? messageOf(error))
}

/** Counts as it reads, because a pipe has no size to ask for. */
async function readLimited(name: string, stream: AsyncIterable<Buffer>): Promise<DecodedText> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of stream) {
    size += chunk.length
    if (size > MAX_FILE_BYTES)
      throw new InputError(name, undefined, `larger than the limit of ${MAX_FILE_BYTES / MIB} MiB; ${HOW_TO_SHRINK}`)
    chunks.push(chunk)
  }
  return decodeText(Buffer.concat(chunks))
}

export async function readTextFile(path: string): Promise<string> {
  try {
    const { text, garbledLine } = await readLimited(path, createReadStream(path))
    if (garbledLine) throw new InputError(path, garbledLine, NOT_UTF8)
    return text
  } catch (error) {
    throw unreadable(path, error)
  }
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch {
    return false
  }
}

function realPath(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    // The pipe behind `<(command)` has none.
    return path
  }
}

async function* readFolder(folder: string, seen: Set<string>): AsyncIterable<TextFile | InputError> {
  const entries = readdirSync(folder, { withFileTypes: true })
  for (const { name } of entries.sort((a, b) => compareText(a.name, b.name))) {
    if (name.startsWith('.') || name === 'node_modules') continue
    const path = join(folder, name)
    if (MANIFEST_NAME.test(name) || isFolder(path)) yield* readPath(path, seen, true)
  }
}

/**
 * A file, every manifest below a folder, or `-` for standard input. What is in `seen` is not read again.
 * The calls block, because for a small file the trips to the thread pool cost more than its review.
 */
export async function* readPath(
  path: string,
  seen = new Set<string>(),
  discovered = false,
): AsyncIterable<TextFile | InputError> {
  try {
    const identity = path === '-' ? path : realPath(path)
    if (seen.has(identity)) return
    seen.add(identity)
    if (path === '-') {
      yield { name: STDIN, ...(await readLimited(STDIN, process.stdin)), discovered }
      return
    }
    const entry = statSync(path)
    if (entry.isDirectory()) yield* readFolder(path, seen)
    else if (entry.isFile() && entry.size <= MAX_FILE_BYTES)
      yield { name: path, ...decodeText(readFileSync(path)), discovered }
    else if (entry.isFile() || !discovered)
      yield { name: path, ...(await readLimited(path, createReadStream(path))), discovered }
  } catch (error) {
    yield unreadable(path, error)
  }
}
