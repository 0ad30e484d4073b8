import { existsSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path'
import { loadConfig, NO_CONFIG } from '../../input/config.js'
import type { InputError } from '../../input/input-error.js'
import type { Omission } from '../../input/omissions.js'
import { isInFolder } from '../../input/paths.js'
import type { Input, Target } from '../../input/targets.js'
import type { Catalogue } from '../../model/catalogue.js'
import type { Resource } from '../../model/resource.js'
import { UsageError } from '../../util/usage-error.js'
import { relativePath } from '../formats/report.js'
import { inCheckoutAt, rootAround } from './base-checkout.js'
import type { ReadOptions } from './options.js'
import { readInput, readPaths } from './read-input.js'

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
}

/** Also for a path that does not exist. */
function realPathOf(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync(path)
    : join(realPathOf(dirname(path)), basename(path))
}

function folderAround(path: string): string {
  return existsSync(path) && statSync(path).isDirectory() ? path : folderAround(dirname(path))
}

/** From the working directory, so that it means the same in the copy. */
function placeOf(path: string, root: string): string {
  return relative('.', isInFolder(root, path) ? path : realPathOf(resolve(path))) || '.'
}

function repositoryOf(paths: readonly string[]): string {
  if (paths.includes('-'))
    throw new UsageError(
      '--base cannot tell what standard input was at a revision. Name the files, with --render if need be',
    )
  // A path in a submodule belongs to the repository that the command is run in.
  const root = rootAround(
    paths.every(path => isInFolder('.', path)) && existsSync('.git') ? '.' : folderAround(paths[0] ?? '.'),
  )
  const outside = paths.find(path => !isInFolder(root, placeOf(path, root)))
  if (outside !== undefined) throw new UsageError(`--base: ${outside} is outside the repository ${root}`)
  return root
}

/** The working tree's settings, without absolute paths, which would lead out of the copy. */
export async function forCopy<Options extends ReadOptions>(options: Options, root: string): Promise<Options> {
  const { exclude = [], loadedConfig = NO_CONFIG } = options
  return {
    ...options,
    exclude: exclude.map(glob => (isAbsolute(glob) ? `./${relativePath(glob)}` : glob)),
    loadedConfig: loadedConfig === NO_CONFIG ? NO_CONFIG : await loadConfig(placeOf(loadedConfig.file, root), []),
  }
}

/** `locate` may read the copy, so it is asked while that exists. */
export function toBaseTarget({ name, resources }: Target): BaseTarget {
  return { name, files: new Map(resources.map(entry => [entry.resource, relativePath(entry.locate('').file)])) }
}

/** The paths as they are, and with `--base` also as they were. A path may be absent from one of the two. */
export async function readRevisions(
  paths: readonly string[],
  options: ReadOptions,
  catalogue: Catalogue,
  /** Runs while the files of the base exist. */
  inspectBase?: (base: Input) => void,
): Promise<{ input: Input; remaining: readonly string[]; base?: Base }> {
  const { base: ref, render: isRendered = false } = options
  if (ref === undefined) return { input: await readInput(paths, options, catalogue), remaining: paths }
  const root = repositoryOf(paths)
  const places = paths.map(path => ({ path, place: placeOf(path, root), exists: existsSync(path) }))
  const settings = await forCopy(options, root)
  const { base, remaining } = await inCheckoutAt(
    ref,
    async checkout => {
      const present = places.map(({ place }) => place).filter(place => existsSync(place))
      const { targets, errors, omissions } = await readPaths(present, { ...settings, checkout }, catalogue)
      inspectBase?.({ targets, errors, omissions })
      return {
        base: { ref, targets: targets.map(toBaseTarget), errors, omissions, isRendered },
        remaining: places.filter(({ place, exists }) => exists || !existsSync(place)).map(({ path }) => path),
      }
    },
    root,
  )
  return { input: await readInput(remaining, options, catalogue), remaining, base }
}
