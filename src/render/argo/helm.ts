import { join, posix } from 'node:path'
import { distinct } from '../../util/collections.js'
import { malformed, mapping, parse, RENDER_BY_HAND, Unbuildable } from '../declaration.js'
import { isFileIn, missingValuesFile, parseYaml } from '../declared-files.js'
import type { ChartSource, RemoteChart, Values } from '../sources.js'
import { expander, type Application } from './environment.js'
import { isGlob, matching } from './glob.js'
import { NO_HELM_OPTIONS, type ArgoSource } from './schema.js'

/** A registry is written without a scheme, or as an `oci://` URL that ends in the chart's name. */
export function remoteChart({ repoURL, chart, helm, path = '.', targetRevision }: ArgoSource): RemoteChart | undefined {
  const url = repoURL.replace(/\/$/, '')
  const isOci = url.startsWith('oci://')
  const name = chart ?? (isOci && helm && path === '.' ? posix.basename(url) : undefined)
  if (name === undefined) return undefined
  const home = isOci && posix.basename(url) === name ? posix.dirname(url) : url
  return { repository: home.includes('://') ? home : `oci://${home}`, name, version: targetRevision }
}

function outOfReach(where: string): Unbuildable {
  return new Unbuildable(
    `An Argo CD Application takes values from ${where}, and its chart is not built without them. ${RENDER_BY_HAND}`,
  )
}

/** Where a values file lies, from the root of the repository. */
function pathOf(written: string, application: Application, source: ArgoSource): string {
  const expand = expander(application, source)
  const [first, ...rest] = written.split('/')
  const referred = application.spec.sources.find(({ ref }) => ref !== undefined && `$${ref}` === first)
  if (referred) {
    const path = posix.join('.', expand(rest.join('/')))
    // Without a remote, a repository is known by a path. The file itself may be optional or a glob.
    const clues = [path, posix.dirname(path), expand(rest[0] ?? '')]
    if (clues.some(clue => application.repository.isAt(referred.repoURL, clue))) return path
    throw outOfReach('another git repository')
  }
  const path = expand(written)
  if (path.includes('://')) throw outOfReach('a URL')
  if (written.startsWith('$') && !/^\$\{?ARGOCD_/.test(written))
    throw malformed('helm.valueFiles', 'a path starts with a $name that is the ref of no source')
  if (remoteChart(source)) throw outOfReach('a file inside a remote chart')
  return posix.join(path.startsWith('/') ? '.' : (source.path ?? '.'), path)
}

function valueFiles(application: Application, source: ArgoSource): string[] {
  const { repository } = application
  const { valueFiles: written, ignoreMissingValueFiles } = source.helm ?? NO_HELM_OPTIONS
  const repeatsDefaults = remoteChart(source) && posix.normalize(written[0] ?? '') === 'values.yaml'
  const paths = written.slice(repeatsDefaults ? 1 : 0).map(path => pathOf(path, application, source))
  const files = paths.flatMap(path => {
    const candidates = isGlob(path) ? matching(repository, path).map(entry => entry.path) : [path]
    const found = candidates.filter(file => isFileIn(repository, join(repository.root, file)))
    if (found.length === 0 && !ignoreMissingValueFiles) throw missingValuesFile()
    // A file that is also named by itself takes that place in the order.
    return isGlob(path) ? found.filter(file => !paths.includes(file)) : found
  })
  return distinct(files).map(file => join(repository.root, file))
}

export function chartSource(application: Application, source: ArgoSource, chart: string | RemoteChart): ChartSource {
  const { repository } = application
  const helm = source.helm ?? NO_HELM_OPTIONS
  const expand = expander(application, source)
  const data =
    helm.valuesObject ?? parse(mapping.nullable(), parseYaml('helm.values', helm.values ?? ''), 'helm', 'values')
  const values: Values[] = [
    ...valueFiles(application, source).map(file => ({ file })),
    ...(data ? [{ data }] : []),
    ...helm.parameters.map(({ name, value = '', forceString }): Values => {
      return { set: name, value: expand(value), as: forceString ? 'string' : 'guessed' }
    }),
    ...helm.fileParameters.map(({ name, path }): Values => {
      const file = join(repository.root, pathOf(path, application, source))
      if (!isFileIn(repository, file)) throw missingValuesFile()
      return { set: name, value: file, as: 'file' }
    }),
  ]
  return {
    type: 'chart',
    chart,
    release: helm.releaseName ?? application.name,
    namespace: helm.namespace ?? application.spec.destination.namespace ?? 'default',
    values,
    kubeVersion: helm.kubeVersion,
    apiVersions: helm.apiVersions.length > 0 ? helm.apiVersions : undefined,
  }
}
