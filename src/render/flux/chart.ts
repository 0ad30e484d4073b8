import { join, posix } from 'node:path'
import { z } from 'zod'
import { list, RENDER_BY_HAND, text, Unbuildable } from '../declaration.js'
import { isFileIn, missingValuesFile } from '../declared-files.js'
import type { DeployContext } from '../deployer.js'
import type { ChartSource } from '../sources.js'
import { findSpec, folderOf, sourceReference, type SourceReference } from './common.js'

export const helmChartSpec = z.object({
  chart: z.string(),
  version: text,
  sourceRef: sourceReference,
  valuesFiles: list(z.string()),
  valuesFile: text,
  ignoreMissingValuesFiles: z.boolean().nullish(),
})

const helmRepository = z.object({ url: z.string() })
const ociRepository = z.object({ url: z.string(), ref: z.object({ tag: text, semver: text, digest: text }).nullish() })

/** A chart, with the values that Flux packs into it. */
type Chart = Pick<ChartSource, 'chart' | 'values'>

function required<Spec>(spec: Spec | undefined): Spec {
  if (spec !== undefined) return spec
  throw new Unbuildable(
    'A HelmRelease takes its chart from a source that was not found in what is deployed with it. Add that HelmRepository, OCIRepository or HelmChart, or check the folder that holds both.',
  )
}

function cannotRepack(): Unbuildable {
  return new Unbuildable(
    `A HelmRelease has valuesFiles that lie in a remote chart, or that replace the chart's values.yaml. ${RENDER_BY_HAND}`,
  )
}

export function chartOf(spec: z.infer<typeof helmChartSpec>, namespace: string, context: DeployContext): Chart {
  const { repository } = context
  const written = spec.valuesFile === undefined ? spec.valuesFiles : [spec.valuesFile, ...spec.valuesFiles]
  if (spec.sourceRef.kind === 'HelmRepository') {
    const { url } = required(findSpec(helmRepository, spec.sourceRef, namespace, context))
    if (written.some(file => posix.normalize(file) !== 'values.yaml')) throw cannotRepack()
    return { chart: { repository: url.replace(/\/$/, ''), name: spec.chart, version: spec.version }, values: [] }
  }
  const folder = folderOf(spec.sourceRef, spec.chart, namespace, context)
  const files = written.map(file => join(repository.root, file)).filter(file => isFileIn(repository, file))
  if (files.length < written.length && !spec.ignoreMissingValuesFiles) throw missingValuesFile()
  // Flux puts these files in the place of values.yaml, but helm always starts from it.
  const defaults = join(folder, 'values.yaml')
  if (files.length > 0 && !files.includes(defaults) && isFileIn(repository, defaults)) throw cannotRepack()
  return { chart: folder, values: files.map(file => ({ file })) }
}

export function referredChart(reference: SourceReference, namespace: string, context: DeployContext): Chart {
  if (reference.kind === 'HelmChart')
    return chartOf(
      required(findSpec(helmChartSpec, reference, namespace, context)),
      reference.namespace ?? namespace,
      context,
    )
  if (reference.kind !== 'OCIRepository')
    throw new Unbuildable(
      `A HelmRelease takes its chart from an artifact that is made in the cluster. ${RENDER_BY_HAND}`,
    )
  const { url, ref } = required(findSpec(ociRepository, reference, namespace, context))
  const version = ref?.semver ?? ref?.tag
  if (ref?.digest && version === undefined)
    throw new Unbuildable("A HelmRelease's chart is pinned only by a digest. Add its tag to the OCIRepository.")
  const chart = {
    repository: posix.dirname(url),
    name: posix.basename(url),
    version: version === 'latest' ? undefined : version,
  }
  return { chart, values: [] }
}
