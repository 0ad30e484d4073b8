/** Gives helm a chart with all its dependencies, without writing into the repository. */
import { copyFileSync, mkdirSync, readdirSync, realpathSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { vendoredPaths, type Chart, type Dependency } from '../../input/chart-metadata.js'
import { perRecord } from '../../util/memo.js'
import type { RemoteChart } from '../sources.js'
import { BuildError, type Workspace } from '../workspace.js'
import { lowestVersionOf, needsOf } from './dependencies.js'
import { filesOf, hasOpenSchema } from './inspect.js'
import { pull } from './pull.js'

/** A remote dependency that is not there. */
export interface Gap {
  readonly chart: RemoteChart
  /** Why its download failed. Undefined if none was tried. */
  readonly cause: string | undefined
  /** helm prints this line unless the values switch the dependency off. */
  readonly marker: string
}

export interface Staged {
  /** An absolute path, of a folder or an archive. */
  readonly path: string
  readonly gaps: readonly Gap[]
  readonly hasOpenSchema: boolean
}

const stagedIn = perRecord<Workspace, Map<string, Promise<Staged>>>(() => new Map())

function once(workspace: Workspace, key: string, stage: () => Promise<Staged>): Promise<Staged> {
  const staged = stagedIn(workspace).get(key) ?? stage()
  stagedIn(workspace).set(key, staged)
  return staged
}

/** Windows links only folders without special rights. */
function place(from: string, to: string): void {
  const entry = statSync(from, { throwIfNoEntry: false })
  if (entry?.isDirectory()) symlinkSync(resolve(from), to, 'junction')
  else if (entry?.isFile()) copyFileSync(from, to)
}

/** An empty chart in the dependency's place, so that helm itself weighs its conditions, tags and aliases. */
function standIn(dependency: Dependency, chart: RemoteChart, cause: string | undefined, workspace: Workspace): Staged {
  const path = workspace.newFolder()
  const marker = `# left out: ${basename(path)}`
  const metadata = { apiVersion: 'v2', name: dependency.name, version: lowestVersionOf(dependency) }
  writeFileSync(join(path, 'Chart.yaml'), JSON.stringify(metadata))
  mkdirSync(join(path, 'templates'))
  writeFileSync(join(path, 'templates', 'left-out.yaml'), marker)
  return { path, gaps: [{ chart, cause, marker }], hasOpenSchema: false }
}

export async function stageRemote(chart: RemoteChart, workspace: Workspace): Promise<Staged> {
  const path = await pull(chart, workspace)
  return once(workspace, path, () => Promise.resolve({ path, gaps: [], hasOpenSchema: hasOpenSchema(path) }))
}

async function stageDependency(dependency: Dependency, chart: RemoteChart, workspace: Workspace): Promise<Staged> {
  if (workspace.options.offline) return standIn(dependency, chart, undefined, workspace)
  try {
    return await stageRemote(chart, workspace)
  } catch (error) {
    if (!(error instanceof BuildError)) throw error
    return standIn(dependency, chart, error.message, workspace)
  }
}

function assemble(folder: string, added: readonly Staged[], workspace: Workspace): string {
  const path = workspace.newFolder()
  for (const name of readdirSync(folder))
    if (name !== 'charts' && name !== '.git') place(join(folder, name), join(path, name))
  const charts = join(path, 'charts')
  mkdirSync(charts)
  for (const vendored of vendoredPaths(folder)) place(vendored, join(charts, basename(vendored)))
  for (const [index, dependency] of added.entries())
    place(dependency.path, join(charts, `added-${index}-${basename(dependency.path)}`))
  return path
}

/** Once per chart and run. A chart that lacks nothing is used where it is. */
export async function stageChart(chart: Chart, workspace: Workspace, parents: readonly string[] = []): Promise<Staged> {
  const { repository } = workspace
  const key = realpathSync(chart.folder)
  if (parents.includes(key)) throw new BuildError(`the dependencies of ${chart.folder} lead back to it`, true)
  return once(workspace, key, async () => {
    const files = filesOf(chart.folder, repository)
    const { local, remote } = needsOf(chart, repository)
    // Nothing is awaited before the walk has ended, so one call meets a whole circle.
    const added = await Promise.all([
      ...local.map(subchart => stageChart(subchart, workspace, [...parents, key])),
      ...remote.map(need => stageDependency(need.dependency, need.chart, workspace)),
    ])
    return {
      path: added.length > 0 ? assemble(chart.folder, added, workspace) : resolve(chart.folder),
      gaps: added.flatMap(({ gaps }) => gaps),
      hasOpenSchema: added.some(staged => staged.hasOpenSchema) || files.some(hasOpenSchema),
    }
  })
}
