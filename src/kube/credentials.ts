import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import type { KubeConfig } from '@kubernetes/client-node'
import { messageOf } from '../model/text.js'

export interface ClusterChoice {
  readonly kubeconfig?: string | undefined
  readonly context?: string | undefined
}

/** No cluster can be reached with what the user gave. */
export class ClusterError extends Error {}

function load(config: KubeConfig, { kubeconfig, context }: ClusterChoice): void {
  const inCluster = Boolean(process.env.KUBERNETES_SERVICE_HOST)
  const home = join(homedir(), '.kube', 'config')
  if (kubeconfig) config.loadFromFile(kubeconfig)
  else if (process.env.KUBECONFIG) config.loadFromDefault()
  else if (existsSync(home) && (context || !inCluster)) config.loadFromFile(home)
  else if (inCluster) config.loadFromCluster()
  // The library would go on to try localhost:8080.
  else throw new ClusterError('no cluster is configured: give --kubeconfig, or --state with manifests')
}

export async function loadCredentials(choice: ClusterChoice): Promise<KubeConfig> {
  // Importing the client takes most of a second, which `check` on files must not pay.
  const { KubeConfig } = await import('@kubernetes/client-node')
  const config = new KubeConfig()
  try {
    load(config, choice)
  } catch (error) {
    throw error instanceof ClusterError ? error : new ClusterError(`cannot read the kubeconfig: ${messageOf(error)}`)
  }
  if (choice.context) config.setCurrentContext(choice.context)
  if (!config.getCurrentCluster()) {
    const known = config.getContexts().map(({ name }) => name)
    throw new ClusterError(
      `the kubeconfig has no context "${config.getCurrentContext()}"; it has: ${known.join(', ') || 'none'}`,
    )
  }
  return config
}
