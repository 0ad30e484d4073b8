/** `helmCharts` are built like any other chart, so that kustomize never starts helm or pulls into the repository. */
import { join } from 'node:path'
import { isFolder } from '../../input/files.js'
import {
  chartFolderOf,
  fieldsAt,
  referencesAt,
  textAt,
  valueAt,
  type Kustomization,
} from '../../input/kustomization.js'
import { isMapping } from '../../util/collections.js'
import type { ChartSource, Values } from '../sources.js'
import { BuildError } from '../workspace.js'

function valuesOf(folder: string, entry: unknown, local: string | undefined): Values[] {
  const files = (pattern: string): Values[] =>
    referencesAt(folder, entry, 'values', [pattern]).map(({ path, isRemote }) => {
      if (isRemote) throw new BuildError(`its values are at ${path}, and values are not downloaded`)
      return { file: path }
    })
  const [named, additional] = [files('valuesFile'), files('additionalValuesFiles.*')]
  const data = valueAt(entry, 'valuesInline')
  if (!isMapping(data) || Object.keys(data).length === 0) return [...named, ...additional]
  const merge = textAt(entry, 'valuesMerge')
  if (merge === 'replace') return [{ data }, ...additional]
  if (merge !== 'merge') return [...named, { data }, ...additional]
  // With `merge` the file wins, and without a file the chart's own values do.
  if (named.length > 0) return [{ data }, ...named, ...additional]
  if (!local) throw new BuildError('valuesMerge: merge is supported only with a valuesFile or a local chart')
  return [{ data }, { file: join(local, 'values.yaml') }, ...additional]
}

/** The chart of one item of `helmCharts`. `namespace` is the nearest one that a kustomization sets. */
export function chartSourceOf(kustomization: Kustomization, entry: unknown, namespace = 'default'): ChartSource {
  const [name = '', repository, version] = ['name', 'repo', 'version'].map(field => textAt(entry, field))
  const folder = chartFolderOf(kustomization, entry)
  const chart = isFolder(folder) || !repository ? folder : { repository, name, version }
  return {
    type: 'chart',
    chart,
    release: textAt(entry, 'releaseName') ?? 'release-name',
    namespace: textAt(entry, 'namespace') ?? namespace,
    values: valuesOf(kustomization.folder, entry, typeof chart === 'string' ? chart : undefined),
    kubeVersion: textAt(entry, 'kubeVersion'),
    apiVersions: fieldsAt(entry, 'apiVersions.*').map(({ value }) => String(value)),
  }
}
