import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { readChart, type Chart } from '../../input/chart-metadata.js'
import { ChartOrigins, sourceOf } from '../../input/chart-origins.js'
import type { Omission } from '../../input/omissions.js'
import { splitDocuments } from '../../input/split.js'
import { distinct } from '../../util/collections.js'
import { listOf } from '../../util/text.js'
import { renderedObjects } from '../objects.js'
import type { Built, ChartSource, Rendered } from '../sources.js'
import { BuildError, type Workspace } from '../workspace.js'
import { chartFor } from './dependencies.js'
import { templateFlags } from './flags.js'
import { describeRemote } from './pull.js'
import { runHelm } from './run.js'
import { stageChart, stageRemote, type Gap, type Staged } from './stage.js'

const REMOTE_OFFLINE =
  'Charts from other repositories are not downloaded with --offline. Run without it to review them.'
const DEPENDENCY_OFFLINE =
  'Dependencies of charts are not downloaded with --offline, so these charts were built without them. Run without it, or run helm dependency build first.'
const DEPENDENCY_FAILED =
  'Dependencies could not be downloaded, so these charts were built without them. Give helm access to them, or run helm dependency build first.'
const UNREADABLE =
  'These templates print a document that cannot be read as YAML. Pipe helm template into ingress-guard check - to see why.'

function localChart(folder: string, { repository }: Workspace): Chart {
  const file = join(folder, 'Chart.yaml')
  if (!existsSync(file)) throw new BuildError(`${file} does not exist`)
  if (!repository.holds(folder)) throw new BuildError(`${folder} is outside the repository`)
  // helm says what is wrong with a Chart.yaml that cannot be read.
  return readChart(folder) ?? { folder, name: '', version: undefined, dependencies: [] }
}

/** Blames what is missing where the templates ask for a named template or a default value that is not there. */
function withGaps(error: BuildError, gaps: readonly Gap[]): BuildError {
  if (
    gaps.length === 0 ||
    !/no template "|not defined|nil pointer|wrong type for value|index of (untyped )?nil/.test(error.message)
  )
    return error
  const names = listOf(distinct(gaps.map(({ chart }) => chart.name)))
  const failure = gaps.find(({ cause }) => cause)?.cause
  const why = failure ? `could not be downloaded (${failure})` : 'cannot be downloaded with --offline'
  return new BuildError(`it depends on ${names}, which ${why}, and helm then says: ${error.message}`)
}

async function render(source: ChartSource, staged: Staged, flags: string[], workspace: Workspace): Promise<string> {
  const all = staged.hasOpenSchema ? [...flags, '--skip-schema-validation'] : flags
  try {
    return await runHelm(workspace, 'template', all, [source.release, staged.path])
  } catch (error) {
    throw error instanceof BuildError ? withGaps(error, staged.gaps) : error
  }
}

/** helm's parser takes a little more than ours, so a document that we cannot read does not fail the others. */
function readOutput(output: string, name: string, chart: Chart | undefined, { repository }: Workspace): Built {
  const origins = new ChartOrigins(
    () => (chart ? [chart] : []),
    (parent, dependency) => chartFor(parent, dependency, repository),
  )
  const objects: Rendered[] = []
  const omissions: Omission[] = []
  for (const { text } of splitDocuments(output)) {
    const source = sourceOf(text) ?? name
    try {
      for (const { value } of renderedObjects(name, text))
        objects.push({ value, locate: origins.locator(source, () => value) })
    } catch (error) {
      if (!(error instanceof BuildError)) throw error
      omissions.push({ reason: UNREADABLE, path: `${name} (${source})` })
    }
  }
  return { objects, omissions }
}

function omissionOf(folder: string, { chart, cause }: Gap): Omission {
  const path = `${folder} (${describeRemote(chart)}${cause ? `: ${cause}` : ''})`
  return { reason: cause ? DEPENDENCY_FAILED : DEPENDENCY_OFFLINE, path }
}

/** Runs `helm template`. Throws a BuildError if the chart cannot be built. */
export async function buildChart(source: ChartSource, workspace: Workspace): Promise<Built> {
  const { chart } = source
  if (typeof chart !== 'string') {
    if (workspace.options.offline)
      return { objects: [], omissions: [{ reason: REMOTE_OFFLINE, path: describeRemote(chart) }] }
    const flags = templateFlags(source, workspace)
    const output = await render(source, await stageRemote(chart, workspace), flags, workspace)
    return readOutput(output, chart.name, undefined, workspace)
  }
  const local = localChart(chart, workspace)
  const flags = templateFlags(source, workspace)
  const staged = await stageChart(local, workspace)
  const output = await render(source, staged, flags, workspace)
  const { objects, omissions } = readOutput(output, chart, local, workspace)
  const missed = distinct(staged.gaps).filter(({ marker }) => output.includes(marker))
  return {
    objects: missed.length > 0 ? objects.map(object => ({ ...object, mayLackValues: true })) : objects,
    omissions: [...omissions, ...missed.map(gap => omissionOf(chart, gap))],
  }
}
