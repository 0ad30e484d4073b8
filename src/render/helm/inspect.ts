/** Looks for the ways in which a chart can make helm read something else. */
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { MAX_FILE_BYTES } from '../../input/limits.js'
import type { Repository } from '../repository.js'
import { BuildError } from '../workspace.js'

/** The files of a chart. helm follows symbolic links, so one that leaves the repository is refused. */
export function filesOf(folder: string, repository: Repository, linked = new Set<string>()): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap(entry => {
    const path = join(folder, entry.name)
    if (entry.name === '.git') return []
    if (!entry.isSymbolicLink()) return entry.isDirectory() ? filesOf(path, repository, linked) : [path]
    if (!existsSync(path)) return []
    if (!repository.holds(path)) throw new BuildError(`${path} is a link that leaves the repository`)
    if (!statSync(path).isDirectory()) return [path]
    const target = realpathSync(path)
    return linked.has(target) ? [] : filesOf(path, repository, linked.add(target))
  })
}

function unpacked(archive: string): Buffer {
  try {
    return gunzipSync(readFileSync(archive), { maxOutputLength: MAX_FILE_BYTES })
  } catch {
    // helm says what is wrong with it.
    return Buffer.alloc(0)
  }
}

/** Whether a file is, or an archive holds, a values schema that refers to another. helm would download that one. */
export function hasOpenSchema(file: string): boolean {
  const isArchive = file.endsWith('.tgz')
  if (!isArchive && !file.endsWith('values.schema.json')) return false
  return /"\$ref"\s*:\s*"[^#]/.test((isArchive ? unpacked(file) : readFileSync(file)).toString('latin1'))
}
