import type { Controls } from '../../../model/controls.js'
import type { Resource } from '../../../model/resource.js'
import type { ClusterView } from '../../../model/view.js'
import { contentOf, otherAnnotations } from '../../../toolkit/hops/controls.js'
import {
  pluginControls,
  pluginNames,
  runningPlugins,
  type NamedPlugin,
  type Plugin,
} from '../../../toolkit/shared/kong-plugins.js'
import { concat, distinct, isMapping, mapDefined } from '../../../util/collections.js'
import type { Filter, GatewayRoute, RouteRule } from '../records.js'
import { findNamed } from './policies.js'
import { PRODUCTS, type Product } from './products.js'

/** Kong reads the annotations of a route and of its Services, and the filters that name a plugin. */

const PREFIX = 'konghq.com/'
const GROUP = 'configuration.konghq.com'
const ANNOTATIONS = { modelled: /^(plugins|tags|(connect|read|write)-timeout)$/, tuning: /^(retries|re\w+-buffering)$/ }
/** The controller's `--ingress-class` picks the global plugins, and this is its default. */
const USUAL_CLASS = 'kong'

export function isKongPlugin({ extension }: Filter): boolean {
  return extension?.group === GROUP
}

function findPlugin(kind: string, namespace: string, name: string, cluster: ClusterView): Plugin | undefined {
  const found = findNamed({ group: GROUP, kind, namespace, name }, cluster)
  return found && 'content' in found && isMapping(found.content) ? { ...found, content: found.content } : undefined
}

function kongAnnotationsOf({ annotations }: Resource): [string, string][] {
  return [...annotations].filter(([key]) => key.startsWith(PREFIX))
}

/** Undefined for another product. One that is not known is taken for Kong if the route is written for Kong. */
export function kongControls(
  route: GatewayRoute,
  rule: RouteRule,
  product: Product | undefined,
  scheme: string,
  cluster: ClusterView,
): Controls | undefined {
  const backends = rule.backends.filter(({ weight }) => weight > 0)
  const services = mapDefined(backends, ({ namespace, name }) => cluster.service(namespace, name))
  const filtered = mapDefined(rule.filters.filter(isKongPlugin), ({ extension }) => extension?.name)
  const isWrittenForKong = filtered.length + concat([route, ...services], kongAnnotationsOf).length > 0
  if (product ? product !== PRODUCTS.kong : !isWrittenForKong) return undefined

  const [service] = services
  const namedIn = ({ namespace }: Resource, names: readonly string[]): NamedPlugin[] =>
    names.map(name => ({
      name,
      plugin: findPlugin('KongPlugin', namespace, name, cluster) ?? findPlugin('KongClusterPlugin', '', name, cluster),
    }))
  const named = [
    ...namedIn(route, [...pluginNames(route), ...filtered]),
    ...(service ? namedIn(service, pluginNames(service)) : []),
  ]
  const controls = pluginControls(runningPlugins(named, [USUAL_CLASS], cluster, scheme), service, rule.field)
  const variants = distinct(services.map(found => contentOf(Object.fromEntries(kongAnnotationsOf(found)))))
  const what = "the Kong annotations in which the rule's Services differ"
  return {
    ...controls,
    unmodelled: [
      ...concat(service ? [route, service] : [route], object => otherAnnotations(object, [PREFIX], ANNOTATIONS)),
      ...controls.unmodelled,
      ...(variants.length > 1 ? [{ what, content: variants.sort().join(), mayDecide: true }] : []),
    ],
  }
}
