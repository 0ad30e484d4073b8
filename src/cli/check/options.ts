import { InvalidArgumentError, Option } from 'commander'
import { CONFIG_FILE, type Config } from '../../input/config.js'
import { loadState } from '../../input/state.js'
import type { Catalogue } from '../../model/catalogue.js'
import type { Checkout } from '../../render/checkout.js'
import { ClusterStore } from '../../store/store.js'
import { UsageError } from '../../util/usage-error.js'
import { loadPolicy, loadSource, type SourceOptions } from '../cluster-source.js'
import { collect } from '../options.js'
import type { ReportOptions } from '../reporting.js'

/** How `check` and `diff` read files, and what they judge them against. */
export interface ReadOptions extends SourceOptions {
  readonly cluster?: boolean
  readonly namespace: string
  readonly skipForeign?: boolean
  readonly exclude?: readonly string[]
  readonly config?: string
  readonly render?: boolean
  readonly offline?: boolean
  readonly renderTimeout: number
  readonly base?: string
  /** No flag: it stands for git's answer while a copy of the repository is read. */
  readonly checkout?: Checkout
  /** No flag: the config of the working tree holds for such a copy too. */
  readonly loadedConfig?: Config
}

export interface CheckOptions extends ReadOptions, ReportOptions {
  readonly filename?: readonly string[]
  readonly kustomize?: string
  readonly fix?: boolean
  readonly mode?: 'enforce' | 'warn'
}

function parseSeconds(text: string): number {
  const seconds = Number(text)
  if (!(seconds > 0 && seconds <= 86_400)) throw new InvalidArgumentError('Give a number of seconds, up to a day.')
  return seconds
}

export function readOptions(): Option[] {
  return [
    new Option('-n, --namespace <name>', 'the namespace of objects that name none').default('default'),
    new Option('--skip-foreign', 'pass over templates, and named files that are no manifests'),
    new Option('--render', 'build the kustomizations, charts, Argo CD Applications and Flux objects'),
    new Option('--offline', 'let no build use the network'),
    new Option('--render-timeout <seconds>', 'the time limit of one run of helm or kustomize')
      .argParser(parseSeconds)
      .default(60),
    new Option('--exclude <glob>', 'leave these paths out (repeatable)').argParser(collect),
    new Option('--config <file>', `what to leave out, and what goes to which cluster (default: ${CONFIG_FILE})`),
  ]
}

export async function loadStore(command: string, options: ReadOptions, builtIn: Catalogue): Promise<ClusterStore> {
  if (options.cluster) return (await loadSource(options, builtIn)).store
  if (options.kubeconfig ?? options.context ?? options.installedPolicy)
    throw new UsageError(`${command} reads a cluster only with --cluster`)
  const policy = await loadPolicy(options, builtIn)
  const reading = { catalogue: builtIn.under(policy), namespace: options.namespace }
  const store = options.state ? await loadState(options.state, reading) : new ClusterStore(reading.catalogue)
  store.setPolicy(policy)
  return store
}
