import { existsSync, realpathSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { isInFolder } from '../input/paths.js'

/** The last part of a git URL: forks and mirrors keep it. */
function nameOf(url: string): string {
  return (/([^/:]*?)(?:\.git)?\/*$/.exec(url.trim())?.[1] ?? '').toLowerCase()
}

/** The checkout that is rendered. Paths are relative to the working directory. */
export class Repository {
  constructor(
    /** What the paths in Applications and Flux objects start from. */
    readonly root: string,
    /** The URLs of its git remotes. */
    private readonly remotes: readonly string[],
    /** The folders that hold a Chart.yaml, anywhere in it. */
    readonly charts: readonly string[],
  ) {}

  /** Whether something that exists is inside it, after symbolic links. No build reads anything else. */
  holds(path: string): boolean {
    return existsSync(path) && isInFolder(realpathSync(this.root), realpathSync(path))
  }

  /** Whether a git URL means this repository. Without a remote to compare with, it does if `path` is found here. */
  isAt(url: string | undefined, path: string): boolean {
    if (url !== undefined && this.remotes.length > 0) return this.remotes.some(remote => nameOf(remote) === nameOf(url))
    const here = join(this.root, path)
    if (resolve(here) !== resolve(this.root)) return this.holds(here)
    return url === undefined || nameOf(url) === basename(resolve(this.root)).toLowerCase()
  }
}
