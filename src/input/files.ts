import { readdir, readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { getSystemErrorMap } from 'node:util'
import { compareText, messageOf } from '../model/text.js'
import { InputError } from './input-error.js'

export interface TextFile {
  readonly name: string
  readonly text: string
  /** Found in a folder, where other YAML may lie too, rather than named by the user. */
  readonly discovered: boolean
}

const MANIFEST_NAME = /\.(ya?ml|json)$/i

/** PowerShell's `>` writes UTF-16 with a byte order mark. The decoder drops the mark. */
function decodeText(bytes: Buffer): string {
  const mark = bytes.subarray(0, 2).toString('hex')
  return new TextDecoder(mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8').decode(bytes)
}

function unreadable(path: string, error: unknown): InputError {
  const errno = error instanceof Error && 'errno' in error ? Number(error.errno) : NaN
  return new InputError(path, undefined, getSystemErrorMap().get(errno)?.[1] ?? messageOf(error))
}

export async function readTextFile(path: string): Promise<string> {
  try {
    return decodeText(await readFile(path))
  } catch (error) {
    throw unreadable(path, error)
  }
}

async function* readFolder(folder: string): AsyncIterable<TextFile | InputError> {
  const entries = await readdir(folder, { withFileTypes: true })
  for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue
    if (entry.isDirectory() || MANIFEST_NAME.test(entry.name)) yield* readPath(join(folder, entry.name), true)
  }
}

/** A file, every manifest below a folder, or `-` for standard input. */
export async function* readPath(path: string, discovered = false): AsyncIterable<TextFile | InputError> {
  try {
    if (path === '-') yield { name: '<stdin>', text: decodeText(await buffer(process.stdin)), discovered }
    else if ((await stat(path)).isDirectory()) yield* readFolder(path)
    else yield { name: path, text: await readTextFile(path), discovered }
  } catch (error) {
    yield error instanceof InputError ? error : unreadable(path, error)
  }
}
