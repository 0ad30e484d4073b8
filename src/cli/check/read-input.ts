import { dirname, isAbsolute, relative } from 'node:path'
import { NO_CONFIG, targetsOf, type Config } from '../../input/config.js'
import { isFolder, listFiles, readListed, type Listing } from '../../input/files.js'
import { InputError } from '../../input/input-error.js'
import type { LocatedResource } from '../../input/manifests.js'
import { omissionsAmong } from '../../input/other-kinds.js'
import { pathMatcher, type PathMatcher } from '../../input/path-globs.js'
import { withCopiesInOrder, type Input, type Target } from '../../input/targets.js'
import { joinPlain, parsePlain, readTree, type Plain } from '../../input/tree.js'
import type { Catalogue } from '../../model/catalogue.js'
import type { Rendering } from '../../render/index.js'
import { concat, groupBy } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import { showProgress } from '../terminal.js'
import type { ReadOptions } from './options.js'

export const EXCLUDED = 'Excluded, by --exclude or the config file.'
const ONLY_TEMPLATES =
  'nothing but unrendered templates, which cannot be reviewed as they stand; add --render, or run: helm template RELEASE CHART | ingress-guard check -'
const NOTHING_BUILT = 'nothing could be built, for the causes listed as not reviewed'

export function exclusion(
  paths: readonly string[],
  { exclude = [] }: ReadOptions,
  config: Config,
): PathMatcher | undefined {
  if (exclude.length + config.exclude.length === 0) return undefined
  const globs = exclude.map(glob => (isAbsolute(glob) ? `./${relative('.', glob)}` : glob))
  const byFlag = pathMatcher(globs, ['.', ...paths.filter(isFolder)])
  const byConfig = pathMatcher(config.exclude, [dirname(config.file)])
  return path => byFlag(path) || byConfig(path)
}

function byTarget(resources: readonly LocatedResource[], config: Config): Target[] {
  if (config.targets.length === 0) return [{ name: undefined, resources }]
  return resources.flatMap(entry => {
    const names = targetsOf(config, entry.locate('').file)
    return (names.length > 0 ? names : [undefined]).map(name => ({ name, resources: [entry] }))
  })
}

function joinTargets(parts: readonly Target[]): Target[] {
  return [...groupBy(parts, ({ name }) => name)].map(([name, same]) => ({
    name,
    resources: concat(same, ({ resources }) => resources),
  }))
}

/** A slip in the config would otherwise join or part clusters in silence. */
export function unmatchedTargetPaths({ file, targets }: Config): string[] {
  if (targets.length === 0) return []
  const { files } = listFiles([dirname(file)])
  return targets.flatMap(({ name, paths }) =>
    paths
      .filter(({ matches }) => !files.some(({ path }) => matches(path)))
      .map(({ glob }) => `${file}: the path ${quote(glob)} of target ${quote(name)} matches no manifest.`),
  )
}

/** A run that could review nothing must not pass. A hook, though, is given whatever files changed. */
function failIfAllUnrendered(input: Input, where: string, options: ReadOptions, catalogue: Catalogue): Input {
  const { targets, errors, omissions } = input
  const reviewsSome = targets.some(({ resources }) =>
    resources.some(({ resource }) => options.render || catalogue.isReviewed(resource)),
  )
  if (reviewsSome || options.skipForeign || !omissions.some(({ isUnrendered }) => isUnrendered)) return input
  return {
    ...input,
    errors: [...errors, new InputError(where, undefined, options.render ? NOTHING_BUILT : ONLY_TEMPLATES)],
  }
}

/** With `--render`: what the repository deploys, and beside it the plain files that nothing deploys. */
async function readRendered(listing: Listing, rendering: Rendering): Promise<Plain & Pick<Input, 'targets'>> {
  // Loaded late, since most runs render nothing.
  const { render } = await import('../../render/index.js')
  const read = await Promise.all(listing.files.map(readListed))
  const files = read.flatMap(file => (file instanceof InputError ? [] : file))
  const rendered = await render(files, rendering)
  const generated = new Map<string, number>()
  const plain = joinPlain(rendered.plain.map(file => parsePlain(file, rendering, generated)))
  const others = [...rendered.others, ...plain.others]
  return {
    targets: rendered.targets,
    resources: plain.resources,
    others,
    errors: [...read.filter(file => file instanceof InputError), ...rendered.errors, ...plain.errors],
    omissions: [...rendered.omissions, ...plain.omissions, ...omissionsAmong(others, true)],
  }
}

export async function readPaths(paths: readonly string[], options: ReadOptions, catalogue: Catalogue): Promise<Input> {
  const { loadedConfig: config = NO_CONFIG, namespace, checkout, offline = false } = options
  const start = paths.find(path => path !== '-') ?? '.'
  const isExcluded = exclusion(paths, options, config)
  const found = listFiles(paths, isExcluded)
  const listing = options.skipForeign
    ? { ...found, files: found.files.map(({ path }) => ({ path, discovered: true })) }
    : found
  const onFile = (done: number): void => showProgress(`Reading: ${done} of ${listing.files.length} files`)
  const { targets, resources, errors, omissions } = options.render
    ? await readRendered(listing, {
        ...{ catalogue, namespace, config, checkout, offline, start, isExcluded },
        timeoutSeconds: options.renderTimeout,
        onProgress: ({ done, known }) => showProgress(`Rendering: ${done} of ${known}`),
      })
    : { ...(await readTree(listing, { catalogue, namespace }, onFile)), targets: [] }
  return {
    targets: joinTargets([...targets, ...byTarget(resources, config)]).map(withCopiesInOrder),
    errors: [...listing.errors, ...errors],
    omissions: [...omissions, ...listing.excluded.map(path => ({ reason: EXCLUDED, path }))],
  }
}

export async function readInput(paths: readonly string[], options: ReadOptions, catalogue: Catalogue): Promise<Input> {
  return failIfAllUnrendered(await readPaths(paths, options, catalogue), paths[0] ?? '.', options, catalogue)
}
