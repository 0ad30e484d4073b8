/** The files that a declaration names. None may lie outside the repository. */
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { readDocuments } from '../input/documents.js'
import { decodeText, normalText } from '../input/encoding.js'
import { compareText, messageOf } from '../util/text.js'
import { Unbuildable } from './declaration.js'
import type { Repository } from './repository.js'

export function isFolderIn(repository: Repository, path: string): boolean {
  return repository.holds(path) && statSync(path).isDirectory()
}

export function isFileIn(repository: Repository, path: string): boolean {
  return repository.holds(path) && statSync(path).isFile()
}

export function otherRepository(): Unbuildable {
  return new Unbuildable('What comes from another git repository is not built. Run check --render in that repository.')
}

/** The folder that a git URL and a path name. */
export function folderAt(repository: Repository, url: string | undefined, path: string): string {
  if (!repository.isAt(url, path)) throw otherRepository()
  const folder = join(repository.root, path)
  if (isFolderIn(repository, folder)) return folder
  throw new Unbuildable(
    'A declaration deploys a folder that is not in this checkout. Correct its path, or check out the revision that it names.',
  )
}

export function missingValuesFile(): Unbuildable {
  return new Unbuildable(
    'A chart needs a values file that is not in this checkout, and is not built without it. Add the file, or correct its path.',
  )
}

function reading<Result>(read: () => Result): Result {
  try {
    return read()
  } catch (error) {
    throw new Unbuildable(`A declaration needs a file that cannot be read (${messageOf(error)}). Make it readable.`)
  }
}

export function readText(file: string): string {
  return decodeText(reading(() => readFileSync(file))).text
}

/** The first document of a YAML text, or null. `name` is for the error. */
export function parseYaml(name: string, text: string): unknown {
  const [first] = readDocuments(name, normalText(text))
  if (first && 'error' in first)
    throw new Unbuildable(`A declaration needs YAML that cannot be read (${first.error.message}). Correct it.`)
  return first?.value ?? null
}

export interface Entry {
  /** From the folder that was listed, with forward slashes. */
  readonly path: string
  readonly isFolder: boolean
}

/** What lies up to `depth` levels below a folder, in order. Links to folders are not followed. */
export function* entriesBelow(folder: string, depth: number, prefix = ''): Iterable<Entry> {
  const entries = reading(() => readdirSync(folder, { withFileTypes: true }))
  for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
    if (entry.name === '.git') continue
    const [path, isFolder] = [prefix + entry.name, entry.isDirectory()]
    yield { path, isFolder }
    if (isFolder && depth > 1) yield* entriesBelow(join(folder, entry.name), depth - 1, `${path}/`)
  }
}
