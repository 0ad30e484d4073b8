import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { isFolder } from './files.js'

/** Tells whether a file, or the files below a folder, have changed. A path that is not there counts as empty. */
export function digestOf(path: string): string {
  const names = isFolder(path) ? readdirSync(path, { recursive: true, encoding: 'utf8' }).sort() : ['']
  const hash = createHash('sha256')
  for (const name of names) {
    const file = join(path, name)
    if (!/(^|[/\\])\.git([/\\]|$)/.test(name) && statSync(file, { throwIfNoEntry: false })?.isFile())
      hash.update(`${name}\0`).update(readFileSync(file))
  }
  return hash.digest('hex')
}
