/** Decides where each dependency of a chart comes from. */
import { basename } from 'node:path'
import semver from 'semver'
import {
  localFolderOf,
  lockedDependencies,
  readChart,
  vendoredPaths,
  type Chart,
  type Dependency,
} from '../../input/chart-metadata.js'
import { distinctBy, groupBy, mapDefined } from '../../util/collections.js'
import { perRecord } from '../../util/memo.js'
import { quote } from '../../util/text.js'
import type { Repository } from '../repository.js'
import type { RemoteChart } from '../sources.js'
import { BuildError } from '../workspace.js'

const LOOSE = { loose: true }

/** helm also takes commas between the parts of a range. */
function rangeOf({ version = '*' }: Dependency): string | null {
  return semver.validRange(version.replaceAll(',', ' '), LOOSE)
}

function versionOf({ version }: Pick<Chart, 'version'>): semver.SemVer {
  return semver.parse(version, LOOSE) ?? semver.coerce(version) ?? new semver.SemVer('0.0.0')
}

/** Undefined for a range that only helm can read. */
function satisfies(chart: Pick<Chart, 'version'>, dependency: Dependency): boolean | undefined {
  const range = rangeOf(dependency)
  return range === null ? undefined : semver.satisfies(versionOf(chart), range, LOOSE)
}

export function lowestVersionOf(dependency: Dependency): string {
  return semver.minVersion(rangeOf(dependency) ?? '*', LOOSE)?.version ?? '0.0.0'
}

/** The newest first. A chart that depends on one of its own name only wraps it, and cannot stand for it. */
const chartsByName = perRecord((repository: Repository) => {
  const charts = mapDefined(repository.charts, readChart)
    .filter(chart => !chart.dependencies.some(({ name }) => name === chart.name))
    .sort((a, b) => versionOf(b).compare(versionOf(a)))
  return groupBy(charts, ({ name }) => name)
})

/** The chart of the repository that a dependency names by its path, or by its name and version. */
export function chartFor(parent: Chart, dependency: Dependency, repository: Repository): Chart | undefined {
  const folder = localFolderOf(parent, dependency)
  if (folder !== undefined) return repository.holds(folder) ? readChart(folder) : undefined
  return chartsByName(repository)
    .get(dependency.name)
    ?.find(chart => satisfies(chart, dependency))
}

/** The name of the chart in a folder, or in an archive such as `redis-1.2.3.tgz`. */
function nameAt(path: string): string | undefined {
  return path.endsWith('.tgz') ? basename(path, '.tgz').replace(/-v?\d+\.\d.*|-v?\d+$/, '') : readChart(path)?.name
}

export interface Needs {
  readonly local: readonly Chart[]
  readonly remote: readonly { readonly dependency: Dependency; readonly chart: RemoteChart }[]
}

/** What `charts/` lacks. A dependency that names no repository is left for helm to miss. */
export function needsOf(parent: Chart, repository: Repository): Needs {
  const vendored = new Set(vendoredPaths(parent.folder).map(nameAt))
  const local: Chart[] = []
  const remote: Needs['remote'][number][] = []
  const missing = parent.dependencies.filter(dependency => dependency.repository && !vendored.has(dependency.name))
  for (const dependency of distinctBy(missing, ({ name, version }) => `${name} ${version}`)) {
    const { name, version } = dependency
    const chart = chartFor(parent, dependency, repository)
    if (chart && version && satisfies(chart, dependency) === false)
      throw new BuildError(
        `${parent.name} needs version ${quote(version)} of ${name}, but ${chart.folder} has ${chart.version ?? 'none'}`,
        true,
      )
    if (chart) local.push(chart)
    else if (localFolderOf(parent, dependency) !== undefined)
      throw new BuildError(`the dependency ${quote(dependency.repository)} is no chart in the repository`)
    else {
      const locked = lockedDependencies(parent).find(entry => entry.name === name && satisfies(entry, dependency))
      remote.push({
        dependency,
        chart: { repository: dependency.repository, name, version: locked?.version ?? version },
      })
    }
  }
  return { local: distinctBy(local, ({ folder }) => folder), remote }
}
