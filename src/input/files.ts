import { createReadStream, readdirSync, readFileSync, realpathSync, statSync, type Dirent } from 'node:fs'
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

const MANIFEST_NAME = /\.(ya?ml|json)$|^Kustomization$/i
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

export function isFolder(path: string): boolean {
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

/** A file that is yet to be read. */
export interface Listed {
  /** `-` for standard input. */
  readonly path: string
  readonly discovered: boolean
}

export interface Listing {
  readonly files: Listed[]
  readonly excluded: string[]
  readonly errors: InputError[]
}

/**
 * Each named file, and every manifest below each folder, once. The calls block, here and in `readListed`, because for a
 * small file the trips to the thread pool cost more than its review.
 */
export function listFiles(paths: readonly string[], isExcluded?: (path: string) => boolean): Listing {
  const listing: Listing = { files: [], excluded: [], errors: [] }
  const seen = new Set<string>()
  const links: string[] = []
  const visit = (path: string, discovered: boolean): void => {
    if (path !== '-' && isExcluded?.(path)) return void listing.excluded.push(path)
    const identity = path === '-' ? path : realPath(path)
    if (seen.has(identity)) return
    seen.add(identity)
    try {
      const entry = path === '-' ? undefined : statSync(path)
      if (entry?.isDirectory())
        for (const below of entriesOf(path))
          if (below.isSymbolicLink()) links.push(join(path, below.name))
          else visit(join(path, below.name), true)
      else if (entry?.isFile() || !discovered) listing.files.push({ path, discovered })
    } catch (error) {
      listing.errors.push(unreadable(path, error))
    }
  }
  for (const path of paths) visit(path, false)
  // Links come last, so that a file goes by its own name.
  for (const link of links) visit(link, true)
  return listing
}

function entriesOf(folder: string): Dirent[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => compareText(a.name, b.name))
    .filter(entry => MANIFEST_NAME.test(entry.name) || (!entry.isFile() && isFolder(join(folder, entry.name))))
}

export async function readListed({ path, discovered }: Listed): Promise<TextFile | InputError> {
  try {
    if (path === '-') return { name: STDIN, ...(await readLimited(STDIN, process.stdin)), discovered }
    const entry = statSync(path)
    const isSmall = entry.isFile() && entry.size <= MAX_FILE_BYTES
    const text = isSmall ? decodeText(readFileSync(path)) : await readLimited(path, createReadStream(path))
    return { name: path, ...text, discovered }
  } catch (error) {
    return unreadable(path, error)
  }
}
