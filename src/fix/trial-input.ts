/** The input as it would be after edits that are not yet written. */
import {
  accessSync,
  constants,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join, parse, relative } from 'node:path'
import { decodeText } from '../input/encoding.js'
import { InputError } from '../input/input-error.js'
import { parseManifests, type LocatedResource, type Reading } from '../input/manifests.js'
import type { Input } from '../input/targets.js'
import { distinct, groupBy } from '../util/collections.js'

/** The new content of files, by their real paths. */
export type Drafts = ReadonlyMap<string, Buffer>

const NOT_COPIED = new Set(['.git', 'node_modules', '.terraform', '.venv'])

/** What no build can read, such as a socket or a container's data folder, must not stop the copy. */
function isWorthCopying(path: string): boolean {
  try {
    const entry = lstatSync(path)
    if (entry.isSymbolicLink()) return true
    accessSync(path, constants.R_OK)
    return entry.isFile() || (entry.isDirectory() && !NOT_COPIED.has(basename(path)))
  } catch {
    return false
  }
}

/** For files that are read as they stand. Only the edited ones are read again, since a pipe cannot be. */
export function withDrafts(input: Input, drafts: Drafts, reading: Reading): Input {
  const entries = distinct(input.targets.flatMap(({ resources }) => resources))
  const successors = new Map<LocatedResource, LocatedResource>()
  const errors = [...input.errors]
  for (const [name, old] of groupBy(entries, entry => entry.locate('').file)) {
    const bytes = existsSync(name) ? drafts.get(realpathSync(name)) : undefined
    if (!bytes) continue
    const { resources } = parseManifests({ name, ...decodeText(bytes), discovered: true }, reading)
    if (resources.length !== old.length) errors.push(new InputError(name, undefined, 'an object cannot be read'))
    old.forEach((entry, index) => {
      const fresh = resources[index] ?? entry
      // An object with generateName was numbered among all files.
      const { name, key } = entry.resource
      successors.set(entry, { ...fresh, resource: { ...fresh.resource, name, key } })
    })
  }
  const targets = input.targets.map(({ name, resources }) => ({
    name,
    resources: resources.map(entry => successors.get(entry) ?? entry),
  }))
  return { ...input, targets, errors }
}

/**
 * For builds, which read the disk: runs `work` at the like place in a copy of the repository that has the drafts.
 * Nothing else may use relative paths meanwhile.
 */
export async function inCopyWith<Result>(
  drafts: Drafts,
  roots: readonly string[],
  work: () => Promise<Result>,
): Promise<Result> {
  const home = process.cwd()
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ingress-guard-fix-')))
  const like = (path: string): string => join(scratch, relative(parse(path).root, path))
  try {
    for (const root of roots.filter(path => existsSync(path)).map(path => realpathSync(path)))
      cpSync(root, like(root), {
        recursive: true,
        verbatimSymlinks: true,
        mode: constants.COPYFILE_FICLONE,
        filter: path => path === root || isWorthCopying(path),
      })
    // The paths are real ones, so no link leads a write out of the copy.
    for (const [path, bytes] of drafts) {
      mkdirSync(dirname(like(path)), { recursive: true })
      writeFileSync(like(path), bytes)
    }
    mkdirSync(like(home), { recursive: true })
    process.chdir(like(home))
    return await work()
  } finally {
    process.chdir(home)
    rmSync(scratch, { recursive: true, force: true })
  }
}
