import { spawnSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { dirname, join, normalize } from 'node:path'

/** The repository that a path lies in. */
export interface Checkout {
  /** Relative to the working directory, if the path is. */
  readonly root: string
  /** The URLs of its git remotes. */
  readonly remotes: readonly string[]
}

function git(folder: string, ...args: readonly string[]): string | undefined {
  const { status, stdout } = spawnSync('git', args, { cwd: folder, encoding: 'utf8' })
  return status === 0 ? stdout.trim() : undefined
}

/** Outside git, the folder itself is the repository. */
export function findCheckout(path: string): Checkout {
  const folder = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? path : dirname(path)
  const up = git(folder, 'rev-parse', '--show-cdup')
  if (up === undefined) return { root: normalize(folder), remotes: [] }
  const lines = git(folder, 'config', '--get-regexp', String.raw`^remote\..*\.url$`)?.split('\n') ?? []
  return { root: join(folder, up, '.'), remotes: lines.map(line => line.slice(line.indexOf(' ') + 1)) }
}
