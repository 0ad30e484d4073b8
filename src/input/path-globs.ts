import { relative, sep } from 'node:path'
import picomatch from 'picomatch'

export type PathMatcher = (path: string) => boolean

/**
 * Globs as in .gitignore: one without a slash inside matches a name at any depth, any other starts at one of the
 * `folders`, and a folder that matches takes in all below it. The working directory may change between calls.
 */
export function pathMatcher(globs: readonly string[], folders: readonly string[]): PathMatcher {
  if (globs.length === 0) return () => false
  const patterns = globs.flatMap(glob => {
    const bare = glob.replace(/\/+$/, '')
    const anchored = bare.includes('/') ? bare.replace(/^\.?\/+(\.\/)*/, '') : `**/${bare}`
    return anchored === '.' || anchored === '' ? '**' : [anchored, `${anchored}/**`]
  })
  const matches = picomatch(patterns, { dot: true, nonegate: true })
  return path => folders.some(folder => matches(relative(folder, path).split(sep).join('/')))
}
