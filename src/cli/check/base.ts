import { existsSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import type { InputError } from '../../input/input-error.js'
import type { Omission } from '../../input/omissions.js'
import type { Catalogue } from '../../model/catalogue.js'
import type { Resource } from '../../model/resource.js'
import { UsageError } from '../../util/usage-error.js'
import { relativePath } from '../formats/report.js'
import { inCheckoutAt, rootAround } from './base-checkout.js'
import type { CheckOptions } from './options.js'
import { readInput } from './read-input.js'

export interface BaseTarget {
  readonly name: string | undefined
  /** Each manifest, with its file. */
  readonly files: ReadonlyMap<Resource, string>
}

/** The input as it was at the revision of `--base`. */
export interface Base {
  readonly ref: string
  readonly targets: readonly BaseTarget[]
  readonly errors: readonly InputError[]
  readonly omissions: readonly Omission[]
  readonly isRendered: boolean
  /** The paths that were asked for, without those that have been deleted since. */
  readonly remainingPaths: readonly string[]
}

export function isWithin(folder: string, path: string): boolean {
  const steps = relative(folder, path)
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps)
}

/** Also for a path that does not exist. */
function realPathOf(path: string): string {
  return existsSync(path) || dirname(path) === path ? realpathSync(path) : join(realPathOf(dirname(path)), basename(path))
}

function folderAround(path: string): string {
  return existsSync(path) && statSync(path).isDirectory() ? path : folderAround(dirname(path))
}

/** From the working directory, so that it means the same in the copy. */
function inRepository(path: string, root: string): string {
  const place = isWithin(root, path) ? path : realPathOf(resolve(path))
  if (!isWithin(root, place)) throw new UsageError(`--base: ${path} is outside the repository ${root}`)
  return relative('.', place) || '.'
}

export async function readBase(
  ref: string,
  paths: readonly string[],
  options: CheckOptions,
  catalogue: Catalogue,
): Promise<Base> {
  if (paths.includes('-'))
    throw new UsageError('--base cannot tell what standard input was at a revision. Name the files, with --render if need be')
  // A path in a submodule belongs to the repository that the command is run in.
  const root = rootAround(paths.every(path => isWithin('.', path)) && existsSync('.git') ? '.' : folderAround(paths[0] ?? '.'))
  const places = paths.map(path => ({ path, place: inRepository(path, root), exists: existsSync(path) }))
  const exclude = (options.exclude ?? []).map(glob => (isAbsolute(glob) ? `./${relativePath(glob)}` : glob))
  return inCheckoutAt(
    ref,
    async checkout => {
      const present = places.map(({ place }) => place).filter(place => existsSync(place))
      const { targets, errors, omissions } =
        present.length > 0
          ? await readInput(present, { ...options, exclude, checkout }, catalogue)
          : { targets: [], errors: [], omissions: [] }
      return {
        ref,
        // `locate` may read the copy, so it must be asked now.
        targets: targets.map(({ name, resources }) => ({
          name,
          files: new Map(resources.map(entry => [entry.resource, relativePath(entry.locate('').file)])),
        })),
        errors,
        omissions,
        isRendered: options.render ?? false,
        remainingPaths: places.filter(({ place, exists }) => exists || !existsSync(place)).map(({ path }) => path),
      }
    },
    root,
  )
}
