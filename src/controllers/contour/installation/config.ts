import { parse } from 'yaml'
import { z } from 'zod'
import type { Installation } from '../../../model/installation.js'
import type { CommandLine, ConfigMap, Workload } from '../../../model/records.js'
import type { ClusterView } from '../../../model/view.js'
import { flag, isWrapped } from '../../../toolkit/installation/command-line.js'
import { perRecord } from '../../../util/memo.js'

/** Contour's configuration file. */

const schema = z.looseObject({
  enableExternalNameService: z.boolean().nullish(),
  'ingress-status-address': z.string().nullish(),
  'envoy-service-name': z.string().nullish(),
  'envoy-service-namespace': z.string().nullish(),
})
export type Config = z.infer<typeof schema>

/** A ContourConfiguration object, which is not in the view, replaces the file and most flags. */
export function flagsAreVisible(commandLine: CommandLine): boolean {
  return !isWrapped(commandLine) && !flag(commandLine, 'contour-config-name')
}

/** Volumes are not in the view. The manifests and the chart name the ConfigMap after the workload. */
export function configMapNames({ name }: Workload): string[] {
  return [...new Set([name, name.replace(/-contour$/, '')])]
}

function parseConfig(text: string): Config | undefined {
  try {
    return schema.parse(parse(text, { version: '1.1', logLevel: 'error' }) ?? {})
  } catch {
    return undefined
  }
}

const filesOf = perRecord(({ data }: ConfigMap) => new Map([...data].map(([name, text]) => [name, parseConfig(text)])))

/** Empty where Contour runs without a file. Nothing, where the file cannot be seen. */
export function configOf({ workload, commandLine }: Installation, cluster: ClusterView): Config | undefined {
  if (!flagsAreVisible(commandLine)) return undefined
  const path = flag(commandLine, 'config-path') ?? flag(commandLine, 'c')
  if (!path) return {}
  const file = path.value?.split('/').at(-1) ?? ''
  const configMap = configMapNames(workload)
    .map(name => cluster.configMap(workload.namespace, name))
    .find(found => found?.data.has(file))
  return configMap && filesOf(configMap).get(file)
}
