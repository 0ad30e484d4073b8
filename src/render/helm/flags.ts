import { existsSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { quote } from '../../util/text.js'
import type { ChartSource, Values } from '../sources.js'
import { BuildError, type Workspace } from '../workspace.js'

/** helm's own default depends on how it was built, and can be as old as 1.20. */
const KUBE_VERSION = '1.34.0'

/** Without a cluster, helm knows no custom resource, and no `group/version/Kind` at all. */
const SERVED = {
  v1: 'ConfigMap Secret Service',
  'apps/v1': 'DaemonSet Deployment StatefulSet',
  'autoscaling/v2': 'HorizontalPodAutoscaler',
  'batch/v1': 'CronJob Job',
  'discovery.k8s.io/v1': 'EndpointSlice',
  'gateway.networking.k8s.io/v1': 'BackendTLSPolicy Gateway GatewayClass GRPCRoute HTTPRoute',
  'gateway.networking.k8s.io/v1beta1': 'Gateway GatewayClass HTTPRoute ReferenceGrant',
  'networking.k8s.io/v1': 'Ingress IngressClass NetworkPolicy',
  'policy/v1': 'PodDisruptionBudget',
}
const API_VERSIONS = Object.entries(SERVED).flatMap(([version, kinds]) => [
  version,
  ...kinds.split(' ').map(kind => `${version}/${kind}`),
])

/** helm reads the value of a list flag as a line of CSV. */
function listFlag(name: string, items: readonly string[]): string {
  return `--${name}=${items.map(item => `"${item.replaceAll('"', '""')}"`).join(',')}`
}

/** Absolute, so that helm cannot take it for a URL or for standard input. */
function fileInRepository(file: string, { repository }: Workspace): string {
  if (repository.holds(file)) return resolve(file)
  throw new BuildError(`the values file ${file} ${existsSync(file) ? 'is outside the repository' : 'does not exist'}`)
}

function valuesFlag(values: Values, workspace: Workspace): string {
  if ('file' in values) return listFlag('values', [fileInRepository(values.file, workspace)])
  if ('data' in values) {
    const file = join(workspace.newFolder(), 'values.json')
    writeFileSync(file, JSON.stringify(values.data))
    return listFlag('values', [file])
  }
  const { set, value, as } = values
  if (as === 'file') {
    // Such a name could bring a path of its own.
    if (/=|\\$/.test(set)) throw new BuildError(`${quote(set)} is not the name of a value`)
    return `--set-file=${set}=${fileInRepository(value, workspace).replace(/[\\,]/g, '\\$&')}`
  }
  // A comma would start the next assignment, except in a `{list}`.
  const escaped = /^\{.*\}$/s.test(value) ? value : value.replace(/(?<!\\),/g, '\\,')
  return `--${as === 'string' ? 'set-string' : 'set'}=${set}=${escaped}`
}

export function templateFlags(source: ChartSource, workspace: Workspace): string[] {
  return [
    '--skip-tests',
    `--namespace=${source.namespace}`,
    `--kube-version=${source.kubeVersion ?? KUBE_VERSION}`,
    listFlag('api-versions', [...API_VERSIONS, ...(source.apiVersions ?? [])]),
    ...source.values.map(values => valuesFlag(values, workspace)),
  ]
}
