import { settingsKind } from '../../kinds/settings.js'
import type { BoundIngress } from '../../model/controller.js'
import type { Service } from '../../model/records.js'
import type { ClusterView } from '../../model/view.js'
import { pluginNames, runningPlugins, type Plugins } from '../../toolkit/shared/kong-plugins.js'
import { concat } from '../../util/collections.js'

/** Which plugins run for an Ingress. */

const VERSION = 'configuration.konghq.com/v1'
const pluginKind = settingsKind(VERSION, 'KongPlugin', 'kongplugins')
const clusterPluginKind = settingsKind(VERSION, 'KongClusterPlugin', 'kongclusterplugins', { isClusterScoped: true })
export const pluginKinds = [pluginKind, clusterPluginKind]

/** Of each type one runs: the route's, else the Service's, else the global one. */
export function pluginsOn(
  { ingress, className, ingressClass }: BoundIngress,
  service: Service | undefined,
  cluster: ClusterView,
  scheme?: string,
): Plugins {
  const named = concat([ingress, service], pluginNames).map(name => ({
    name,
    plugin: cluster.find(pluginKind, ingress.namespace, name) ?? cluster.find(clusterPluginKind, '', name),
  }))
  return runningPlugins(named, ingressClass?.isDefault ? [className, ''] : [className], cluster, scheme)
}
