import type { BoundIngress } from '../../../model/controller.js'
import { Index, type Indexer } from '../../../model/indexes.js'
import type { Installation } from '../../../model/installation.js'
import type { CommandLine, ConfigMap, Container, Workload } from '../../../model/records.js'
import { identityOf, keyOf, type StringMap } from '../../../model/resource.js'
import type { ClusterView } from '../../../model/view.js'
import { integer, valueOf } from '../../../toolkit/annotations/values.js'
import { agreedConfig } from '../../../toolkit/hops/settings.js'
import { flag, isWrapped } from '../../../toolkit/installation/command-line.js'
import { installationsServing } from '../../../toolkit/installation/installations.js'
import { hasLabels } from '../../../toolkit/neighbours.js'
import {
  nginxInstalls,
  nginxReleaseConfigMaps,
  releaseKey,
  type NginxInstall,
} from '../../../toolkit/shared/nginx-installations.js'

const CHART_LABELS = new Map([
  ['app.kubernetes.io/name', 'ingress-nginx'],
  ['app.kubernetes.io/component', 'controller'],
])
// The chart's other ConfigMaps bear the same labels.
const SIDE_CONFIG_MAP = /-(tcp|udp|custom-add-headers|custom-proxy-headers)$/

export const configMapSelector = [...CHART_LABELS].map(pair => pair.join('=')).join(',')

// Rebuilds and mirrors keep one of the two names, some with a word before or after it.
const IMAGE = /(?:^|[/_-])(?:ingress-nginx[/_-]|nginx-ingress-)controller(?:-chroot)?(?:-fips)?(?:[:@][^/]*)?$/
const PROGRAM = /^(?:\/[\w.-]+)*\/nginx-ingress-controller$/

export function runsIn({ image, commandLine }: Container): boolean {
  const args = commandLine?.args ?? []
  if (args[0] === 'nginx-ingress-controller' || args.some(argument => PROGRAM.test(argument))) return true
  // A mirror of F5's controller may have such a name too. Only that one has this flag.
  return IMAGE.test(image) && !(commandLine && flag(commandLine, 'nginx-configmaps'))
}

export function portFlag(commandLine: CommandLine, name: string, byDefault: number): number | undefined {
  const given = flag(commandLine, name)
  return given ? valueOf(integer(1, 65535), given.value) : byDefault
}

function configMapOf(commandLine: CommandLine): NginxInstall['configMap'] {
  const [namespace, name] = flag(commandLine, 'configmap')?.value?.split('/') ?? []
  return namespace && name ? { namespace, name } : undefined
}

/** What the ConfigMap of an installation holds. Undefined where that cannot be seen. */
export function settingsOf({ commandLine }: Installation, cluster: ClusterView): StringMap | undefined {
  if (isWrapped(commandLine)) return undefined
  if (!flag(commandLine, 'configmap')) return new Map()
  const named = configMapOf(commandLine)
  return named && cluster.configMap(named.namespace, named.name)?.data
}

export function configServing(bound: BoundIngress, cluster: ClusterView): StringMap | undefined {
  return agreedConfig(installationsServing(bound, cluster).map(found => settingsOf(found, cluster)))
}

function installsIn({ containers }: Workload): NginxInstall[] {
  return containers.filter(runsIn).flatMap(({ commandLine }) => {
    if (!commandLine) return []
    return {
      configMap: configMapOf(commandLine),
      httpPort: portFlag(commandLine, 'http-port', 80),
      httpsPort: portFlag(commandLine, 'https-port', 443),
    }
  })
}

export function configMapsOf(workload: Workload): string[] {
  return installsIn(workload).flatMap(({ configMap }) => (configMap ? keyOf(configMap.namespace, configMap.name) : []))
}

function isMainConfigMap({ labels, name }: ConfigMap): boolean {
  return hasLabels(labels, CHART_LABELS) && !SIDE_CONFIG_MAP.test(name)
}

/** All under the empty key: a cluster has a handful. */
export const chartConfigMaps = new Index<ConfigMap>('ingress-nginx ConfigMaps', {
  configMap: configMap => (isMainConfigMap(configMap) ? [['', configMap]] : []),
})

export const installIndexes: readonly Indexer[] = [
  chartConfigMaps,
  nginxInstalls.fedBy({ workload: workload => installsIn(workload).map(install => [identityOf(workload), install]) }),
  nginxReleaseConfigMaps.fedBy({
    configMap: configMap => (isMainConfigMap(configMap) ? [[releaseKey(configMap), configMap]] : []),
  }),
]
