import { join, posix } from 'node:path'
import picomatch from 'picomatch'
import { quote } from '../../util/text.js'
import { malformed } from '../declaration.js'
import { entriesBelow, isFolderIn, type Entry } from '../declared-files.js'
import type { Repository } from '../repository.js'

/** picomatch backtracks, so its cost grows steeply with each star. */
const MAX_STARS = 4
const MAX_LENGTH = 4096

export function isGlob(path: string): boolean {
  return /[*?[]/.test(path)
}

/** Argo CD has two kinds of glob. In the `greedy` one, a star matches slashes too. */
export function matcher(glob: string, greedy: boolean): (path: string) => boolean {
  const mostStars = Math.max(...glob.split(greedy ? ',' : /[,/]/).map(part => part.split(/\*+/).length - 1))
  if (glob === '' || glob.length > MAX_LENGTH || mostStars > MAX_STARS)
    throw malformed(`the pattern ${quote(glob)}`, 'it is empty or too complex')
  return picomatch(glob, { dot: true, bash: greedy, nonegate: true, noextglob: true })
}

/** What matches a glob that starts at the repository's root. Only the part of the tree that can match is read. */
export function matching(repository: Repository, glob: string, greedy = false): Entry[] {
  const steps = posix.join('.', glob).split('/')
  const fixed = steps.findIndex((step, at) => /[*?[{]/.test(step) || at === steps.length - 1)
  const base = steps.slice(0, fixed).join('/')
  const folder = join(repository.root, base)
  if (!isFolderIn(repository, folder)) return []
  const depth = (greedy && isGlob(glob)) || glob.includes('**') ? Infinity : steps.length - fixed
  const matches = matcher(steps.join('/'), greedy)
  return [...entriesBelow(folder, depth, base && `${base}/`)].filter(
    ({ path }) => matches(path) && repository.holds(join(repository.root, path)),
  )
}
