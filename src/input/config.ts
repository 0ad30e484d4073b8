/** `.ingress-guard.yaml`: what `check` leaves out, and what goes to which cluster. */
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { isFolder, readTextFile } from './files.js'
import { pathMatcher, type PathMatcher } from './path-globs.js'
import { parseSettings } from './settings.js'

export const CONFIG_FILE = '.ingress-guard.yaml'

const texts = z.array(z.string().min(1))
const chart = z.strictObject({
  path: z.string().min(1),
  values: texts.optional(),
  release: z.string().min(1).optional(),
  namespace: z.string().min(1).optional(),
})
const schema = z.strictObject({
  exclude: texts.nullish(),
  targets: z
    .record(
      z.string().min(1),
      z.strictObject({ paths: texts.optional(), destinations: texts.optional(), charts: z.array(chart).optional() }),
    )
    .nullish(),
})

export interface TargetConfig {
  readonly name: string
  readonly paths: readonly { readonly glob: string; readonly matches: PathMatcher }[]
  /** The names and URLs by which Argo CD Applications mean this cluster. */
  readonly destinations: readonly string[]
  /** Releases that no file of the repository declares. */
  readonly charts: readonly z.infer<typeof chart>[]
}

export interface Config {
  readonly file: string
  readonly exclude: readonly string[]
  readonly targets: readonly TargetConfig[]
}

export const NO_CONFIG: Config = { file: CONFIG_FILE, exclude: [], targets: [] }

/** The named file, or else the one in a folder that is checked or in the working directory. */
export async function loadConfig(named: string | undefined, paths: readonly string[]): Promise<Config> {
  const file = named ?? [...paths.filter(isFolder), '.'].map(folder => join(folder, CONFIG_FILE)).find(existsSync)
  if (file === undefined) return NO_CONFIG
  const { exclude, targets } = parseSettings('config', file, await readTextFile(file), schema).value
  const here = (path: string): string => join(dirname(file), path, '.')
  return {
    file,
    exclude: exclude ?? [],
    targets: Object.entries(targets ?? {}).map(([name, { paths: globs = [], destinations = [], charts = [] }]) => ({
      name,
      paths: globs.map(glob => ({ glob, matches: pathMatcher([`/${glob.replace(/^\//, '')}`], [dirname(file)]) })),
      destinations,
      charts: charts.map(entry => ({ ...entry, path: here(entry.path), values: entry.values?.map(here) })),
    })),
  }
}

/** The names of the targets that list any of these paths. */
export function targetsOf({ targets }: Config, ...paths: readonly string[]): string[] {
  return targets.filter(target => target.paths.some(({ matches }) => paths.some(matches))).map(({ name }) => name)
}
