import { join } from 'node:path'
import type { Locate } from '../../input/documents.js'
import { appName, malformed, mapping, parse, RENDER_BY_HAND, Unbuildable, type Attempt } from '../declaration.js'
import { folderAt, isFileIn, parseYaml, readText } from '../declared-files.js'
import type { Deployed } from '../deployer.js'
import { componentsIn, overlaid } from '../overlay.js'
import type { Repository } from '../repository.js'
import type { App, Source } from '../sources.js'
import { filesSource } from './directory.js'
import { expander, type Application } from './environment.js'
import { chartSource, remoteChart } from './helm.js'
import { kustomizationFields } from './kustomize.js'
import { merged } from './merge.js'
import { applicationSpec, tools, type ApplicationSpec, type ArgoSource } from './schema.js'

const KUSTOMIZATION_FILES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization']
const BY_PLUGIN = `An Argo CD Application is built by a plugin, which is never run. ${RENDER_BY_HAND}`
const TOOLS = tools.keyof().options

/** Files in the source's folder can override its options. Argo CD Image Updater writes them. */
function withOverrides({ name, repository }: Application, source: ArgoSource, folder: string): ArgoSource {
  return ['.argocd-source.yaml', `.argocd-source-${name}.yaml`]
    .map(file => join(folder, file))
    .filter(file => isFileIn(repository, file))
    .reduce((before, file) => {
      const patch = parse(mapping, parseYaml(file, readText(file)) ?? {}, file)
      const { helm, kustomize, directory, plugin } = parse(tools, merged(before, patch), file)
      return { ...before, helm, kustomize, directory, plugin }
    }, source)
}

function toolOf(repository: Repository, source: ArgoSource, folder: string): (typeof TOOLS)[number] {
  // Argo CD drops options that are all empty, such as `directory: {recurse: false}`, before it looks.
  const isSet = (value: unknown): boolean =>
    typeof value === 'object' && value !== null ? Object.values(value).some(isSet) : Boolean(value)
  const [named, second] = TOOLS.filter(tool => isSet(source[tool]))
  if (second) throw malformed(`source.${second}`, `a source cannot have ${named} options too`)
  if (named) return named
  if (source.plugin) return 'plugin'
  const has = (file: string): boolean => isFileIn(repository, join(folder, file))
  if (KUSTOMIZATION_FILES.some(has)) return 'kustomize'
  return has('Chart.yaml') ? 'helm' : 'directory'
}

function sourceOf(application: Application, written: ArgoSource, locate: Locate, attempt: Attempt): Source {
  const { repository } = application
  const remote = written.plugin ? undefined : remoteChart(written)
  if (remote) return chartSource(application, written, remote)
  if (written.plugin && written.chart) throw new Unbuildable(BY_PLUGIN)
  if (written.repoURL.startsWith('oci://'))
    throw new Unbuildable('An Argo CD Application deploys an OCI artifact. Run check on the files that it is made of.')
  const folder = folderAt(repository, written.repoURL, written.path ?? '.')
  const source = withOverrides(application, written, folder)
  switch (toolOf(repository, source, folder)) {
    case 'plugin':
      throw new Unbuildable(BY_PLUGIN, { pluginInput: [folder] })
    case 'helm':
      return chartSource(application, source, folder)
    case 'directory':
      return filesSource(repository, folder, source.directory ?? {}, attempt)
    case 'kustomize': {
      const fields = source.kustomize && {
        ...kustomizationFields(source.kustomize, expander(application, source)),
        components: componentsIn(repository, folder, source.kustomize),
      }
      return overlaid(folder, fields ?? {}, steps => locate(['kustomize', ...steps]))
    }
  }
}

/** The sources that give manifests, with the steps to each from `spec`. */
function sourcesOf({ source, sources, sourceHydrator }: ApplicationSpec): [ArgoSource, string[]][] {
  if (sourceHydrator) return [[sourceHydrator.drySource, ['sourceHydrator', 'drySource']]]
  if (sources.length > 0)
    return sources.flatMap((one, at) => ((one.path ?? remoteChart(one)) ? [[one, ['sources', String(at)]]] : []))
  if (source) return [[source, ['source']]]
  throw malformed('spec.source', 'it is missing')
}

function clusterOf({ name, server }: ApplicationSpec['destination']): string | undefined {
  const cluster = name ?? server?.replace(/\/$/, '')
  const isLocal = /^(in-cluster|https:\/\/kubernetes\.default(\.svc(\.cluster\.local)?)?(:443)?)$/.test(cluster ?? '')
  return isLocal ? undefined : cluster
}

export function readApplication(
  { name, namespace, value, locate }: Pick<Deployed, 'name' | 'namespace' | 'value' | 'locate'>,
  repository: Repository,
  attempt: Attempt,
): App[] {
  const spec = parse(applicationSpec, value['spec'], 'spec')
  const sources = sourcesOf(spec).flatMap(([source, steps]) =>
    attempt(() => [sourceOf({ name, spec, repository }, source, rest => locate(['spec', ...steps, ...rest]), attempt)]),
  )
  if (sources.length === 0) return []
  return [
    {
      name: appName({ kind: 'Application', namespace, name }),
      sources,
      namespace: spec.destination.namespace,
      destination: clusterOf(spec.destination),
    },
  ]
}
