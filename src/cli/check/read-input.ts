import { dirname, isAbsolute, relative } from 'node:path'
import { NO_CONFIG, targetsOf, type Config } from '../../input/config.js'
import { isFolder, listFiles } from '../../input/files.js'
import { InputError } from '../../input/input-error.js'
import type { LocatedResource } from '../../input/manifests.js'
import { pathMatcher, type PathMatcher } from '../../input/path-globs.js'
import type { Input, Target } from '../../input/targets.js'
import { readTree } from '../../input/tree.js'
import type { Catalogue } from '../../model/catalogue.js'
import { groupBy } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import type { CheckOptions } from './options.js'

const EXCLUDED = 'Excluded, by --exclude or the config file.'
const ONLY_TEMPLATES =
  'nothing but unrendered templates, which cannot be reviewed as they stand; add --render, or run: helm template RELEASE CHART | ingress-guard check -'
const NOTHING_BUILT = 'nothing could be built, for the causes listed as not reviewed'

function exclusion(paths: readonly string[], { exclude = [] }: CheckOptions, config: Config): PathMatcher {
  const globs = exclude.map(glob => (isAbsolute(glob) ? `./${relative('.', glob)}` : glob))
  const byFlag = pathMatcher(globs, ['.', ...paths.filter(isFolder)])
  const byConfig = pathMatcher(config.exclude, [dirname(config.file)])
  return path => byFlag(path) || byConfig(path)
}

function byTarget(resources: readonly LocatedResource[], config: Config): Target[] {
  if (config.targets.length === 0) return [{ name: undefined, resources }]
  const placed = resources.flatMap(entry => {
    const names = targetsOf(config, entry.locate('').file)
    return (names.length > 0 ? names : [undefined]).map(name => ({ name, entry }))
  })
  return [...groupBy(placed, ({ name }) => name)].map(([name, own]) => ({
    name,
    resources: own.map(({ entry }) => entry),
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
function failIfAllUnrendered(input: Input, where: string, options: CheckOptions, catalogue: Catalogue): Input {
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

export async function readInput(paths: readonly string[], options: CheckOptions, catalogue: Catalogue): Promise<Input> {
  const config = options.loadedConfig ?? NO_CONFIG
  const reading = { catalogue, namespace: options.namespace }
  const isExcluded = exclusion(paths, options, config)
  const found = listFiles(paths, isExcluded)
  const listing = options.skipForeign
    ? { ...found, files: found.files.map(({ path }) => ({ path, discovered: true })) }
    : found
  const { resources, errors, omissions } = await readTree(listing, reading)
  const input = {
    targets: byTarget(resources, config),
    errors: [...listing.errors, ...errors],
    omissions: [...omissions, ...listing.excluded.map(path => ({ reason: EXCLUDED, path }))],
  }
  return failIfAllUnrendered(input, paths[0] ?? '.', options, catalogue)
}
