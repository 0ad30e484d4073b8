import { Option } from 'commander'
import { readPolicy } from '../input/policy.js'
import { loadState } from '../input/state.js'
import { namespaceKind } from '../kinds/namespace.js'
import { Api } from '../kube/api.js'
import { ClusterSync } from '../kube/cluster-sync.js'
import type { ClusterChoice } from '../kube/credentials.js'
import { DEFAULT_TIMING } from '../kube/timing.js'
import { secretWatches, type SecretsChoice, type WatchSpec } from '../kube/watch-specs.js'
import type { Catalogue } from '../model/catalogue.js'
import { DEFAULT_POLICY, type Policy } from '../model/policy.js'
import { ClusterStore } from '../store/store.js'
import { LABELS_UNSEEN, usesNamespaceLabels } from '../toolkit/policy-scope.js'
import { loadInstalledPolicy } from './installed-policy.js'
import { collect } from './options.js'
import { complain } from './terminal.js'

/** Where a command gets the state of the cluster, and the policy. */
export interface SourceOptions extends ClusterChoice, SecretsChoice {
  readonly state?: readonly string[] | undefined
  readonly policy?: string | undefined
  readonly installedPolicy?: boolean | undefined
}

export interface Source {
  readonly store: ClusterStore
  /** Absent for a state. */
  readonly api: Api | undefined
  /** The one to assume where the user names none. */
  readonly namespace: string
  /** The file or the ConfigMap that the policy is from. Absent for the default. */
  readonly policyOrigin?: string | undefined
}

export function clusterOptions(): Option[] {
  return [
    new Option('--kubeconfig <file>', 'the kubeconfig to reach the cluster with'),
    new Option('--context <name>', 'the context of the kubeconfig to use'),
  ]
}

/** `serve` is the installation, so it has no use for the installed policy. */
export function servingSourceOptions(): Option[] {
  return [
    new Option('--state <path>', 'manifests that stand for the whole cluster (repeatable)')
      .argParser(collect)
      .conflicts(['kubeconfig', 'context']),
    ...clusterOptions(),
    new Option('--read-secrets <on|off>', "list the cluster's Secrets, to check those that are referred to")
      .choices(['on', 'off'])
      .default('off'),
    new Option('--policy <file>', 'the policy: mode, severities, overrides and guardrails'),
  ]
}

export function sourceOptions(): Option[] {
  return [
    ...servingSourceOptions(),
    new Option('--installed-policy', "use the policy of the cluster's own ingress-guard").conflicts([
      'policy',
      'state',
    ]),
  ]
}

/** Reads the cluster once, and writes nothing. */
export async function readCluster(
  api: Api,
  catalogue: Catalogue,
  moreWatches?: readonly WatchSpec[],
): Promise<ClusterStore> {
  const store = new ClusterStore(catalogue)
  const report = (details: unknown, message?: string): void => complain(`${message ?? ''}: ${JSON.stringify(details)}`)
  const log = { info: report, warn: report, error: report }
  const forbidden = await new ClusterSync({ api, store, log, timing: DEFAULT_TIMING }, moreWatches).listOnce()
  if (forbidden.length > 0)
    complain(`Not permitted to list ${forbidden.join(', ')}; the rules that need them stay quiet.`)
  return store
}

function withWarningsSaid(policy: Policy): Policy {
  for (const warning of policy.warnings) complain(`warning: ${warning}`)
  return policy
}

/** The file of `--policy`, or else the default. */
export async function loadPolicy({ policy }: SourceOptions, catalogue: Catalogue): Promise<Policy> {
  return policy === undefined ? DEFAULT_POLICY : withWarningsSaid(await readPolicy(policy, catalogue))
}

/** The state or else the cluster, under the policy. */
export async function loadSource(
  options: SourceOptions,
  builtIn: Catalogue,
  moreWatches: readonly WatchSpec[] = [],
): Promise<Source> {
  const given = await loadPolicy(options, builtIn)
  if (options.state) {
    const store = await loadState(options.state, { catalogue: builtIn.under(given), namespace: 'default' })
    store.setPolicy(given)
    return { store, api: undefined, namespace: 'default', policyOrigin: options.policy }
  }
  const api = await Api.connect(options, { waitsWhenBusy: true })
  const installed = options.installedPolicy ? await loadInstalledPolicy(api, builtIn) : undefined
  const policy = installed ? withWarningsSaid(installed.policy) : given
  const store = await readCluster(api, builtIn.under(policy), [...moreWatches, ...secretWatches(options)])
  store.setPolicy(policy)
  if (!store.knows(namespaceKind.id) && usesNamespaceLabels(store.policy)) complain(`warning: ${LABELS_UNSEEN}`)
  return { store, api, namespace: api.namespace, policyOrigin: installed?.origin ?? options.policy }
}
