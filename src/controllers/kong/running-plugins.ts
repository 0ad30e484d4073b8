import { settingsKind } from '../../kinds/settings.js'
import type { BoundIngress } from '../../model/controller.js'
import { Index } from '../../model/indexes.js'
import { isKind } from '../../model/kind.js'
import { CLASS_ANNOTATION, type Service, type Settings } from '../../model/records.js'
import type { ClusterView } from '../../model/view.js'
import { splitList } from '../../toolkit/annotations/values.js'
import { textAt, textsAt, valueAt } from '../../toolkit/hops/spec-values.js'
import { concat, distinctBy, mapDefined } from '../../util/collections.js'
import { compareText } from '../../util/text.js'
import { PREFIX } from './annotations.js'

/** Which plugins run for a route. Only the commands see any. */

export type Plugin = Settings

const VERSION = 'configuration.konghq.com/v1'
const pluginKind = settingsKind(VERSION, 'KongPlugin', 'kongplugins')
const clusterPluginKind = settingsKind(VERSION, 'KongClusterPlugin', 'kongclusterplugins', { isClusterScoped: true })
export const pluginKinds = [pluginKind, clusterPluginKind]

export const globalPlugins = new Index<Plugin>('global Kong plugins by class', {
  settings: object =>
    object.labels.get('global') === 'true' && isKind(object, clusterPluginKind)
      ? [[object.annotations.get(CLASS_ANNOTATION) ?? '', object]]
      : [],
})

export function typeOf({ content }: Plugin): string {
  return textAt(content, 'plugin')
}

const BUNDLED =
  /^(\w+-auth|jwt|oauth2|acl|ip-restriction|bot-detection|rate-limiting(-advanced)?|request-size-limiting|openid-connect|saml|opa|oauth2-introspection|\w+-auth-\w+|cors|correlation-id|prometheus|zipkin|opentelemetry|statsd|datadog|proxy-cache|response-transformer|\w+-log)$/

/** Whether it is known to leave the path alone. */
export function keepsUrl(plugin: Plugin): boolean {
  const { config, configFrom } = plugin.content
  return (
    BUNDLED.test(typeOf(plugin)) ||
    (typeOf(plugin) === 'request-transformer' && !configFrom && !valueAt(config, 'replace.uri'))
  )
}

/** Of each type one runs: the route's, else the Service's, else the global one. */
export function pluginsOn(
  { ingress, className, ingressClass }: BoundIngress,
  service: Service | undefined,
  cluster: ClusterView,
  scheme?: string,
): { found: Plugin[]; unseen: string[] } {
  const names = concat([ingress, service], object => splitList(object?.annotations.get(`${PREFIX}plugins`) ?? ''))
  const find = (name: string): Plugin | undefined =>
    cluster.find(pluginKind, ingress.namespace, name) ?? cluster.find(clusterPluginKind, '', name)
  const global = concat(ingressClass?.isDefault ? [className, ''] : [className], key =>
    cluster.lookup(globalPlugins, key),
  )
  const running = [...mapDefined(names, find), ...global].filter(({ content }) => {
    const protocols = textsAt(content, 'protocols')
    return content.disabled !== true && (!scheme || protocols.length === 0 || protocols.includes(scheme))
  })
  const found = distinctBy(running, typeOf).sort((a, b) => compareText(typeOf(a), typeOf(b)))
  return { found, unseen: names.filter(name => !find(name)) }
}
