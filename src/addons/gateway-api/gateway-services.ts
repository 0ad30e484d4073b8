import { serviceKind } from '../../kinds/service.js'
import { settingsKind } from '../../kinds/settings.js'
import { Index } from '../../model/indexes.js'
import type { Fact } from '../../model/plugin.js'
import type { Service } from '../../model/records.js'
import { keyOf } from '../../model/resource.js'
import type { ClusterView } from '../../model/view.js'
import { itemsAt, textAt, valueAt } from '../../toolkit/hops/spec-values.js'
import { exposingServices } from '../../toolkit/neighbours.js'
import { concat, isMapping, mapDefined, NONE } from '../../util/collections.js'
import { fieldsOf, findNamed } from './controls/policies.js'
import { productOf, PRODUCTS, soleInstallation, type Product } from './controls/products.js'
import type { Fields } from './controls/reading.js'
import { classOf } from './implementations.js'
import type { Gateway } from './records.js'

/** What stands before a Gateway's proxy, for the commands. No rule goes by it, as much of it is only likely. */

const ENVOY_OWNER = 'gateway.envoyproxy.io/owning-gateway'

export const balancerConfigurationKind = settingsKind(
  'gateway.k8s.aws/v1beta1',
  'LoadBalancerConfiguration',
  'loadbalancerconfigurations',
)

/** Merged Gateways have one Service, which names their class. */
export const servicesByGateway = new Index<Service>('Services that were made for a Gateway', {
  service(service) {
    const { labels, namespace } = service
    const name = labels.get(`${ENVOY_OWNER}-name`) ?? labels.get('gateway.networking.k8s.io/gateway-name')
    const key = name
      ? keyOf(labels.get(`${ENVOY_OWNER}-namespace`) ?? namespace, name)
      : labels.get(`${ENVOY_OWNER}class`)
    return key ? [[key, service]] : NONE
  },
})

/** Those of the class and then its own. Undefined stands for what cannot be seen. */
function parametersOf(gateway: Gateway, cluster: ClusterView): (Fields | undefined)[] {
  const gatewayClass = classOf(gateway, cluster)
  const named = mapDefined([gatewayClass?.parameters, gateway.spec.parameters], reference => reference)
  const found = named.map(reference => findNamed(reference, cluster))
  return [
    ...(gatewayClass ? [] : [undefined]),
    ...found.map(object => (object?.apiGroup ? fieldsOf(object) : undefined)),
  ]
}

/** The controller of an ALB or NLB makes it internal unless it is told otherwise. */
export function awsExposure(gateway: Gateway, cluster: ClusterView): Fact<boolean> | undefined {
  if (productOf(gateway, cluster) !== PRODUCTS.aws) return undefined
  const parameters = parametersOf(gateway, cluster)
  const schemes = mapDefined(parameters, found => textAt(found, 'scheme') || undefined)
  const isWhole = !parameters.includes(undefined)
  if (schemes.length === 0) return isWhole ? { value: false, certain: false } : undefined
  return { value: schemes.includes('internet-facing'), certain: isWhole && new Set(schemes).size === 1 }
}

/** The Service that its controller would make. `isWhole`: all settings for that are known. */
function plannedService(
  gateway: Gateway,
  product: Product | undefined,
  cluster: ClusterView,
): [Service, isWhole: boolean] {
  const { infrastructureAnnotations, parameters: own } = gateway.spec
  const isCopied = product === PRODUCTS.istio && infrastructureAnnotations.size === 0
  const all = parametersOf(gateway, cluster)
  // A Gateway's own EnvoyProxy replaces that of its class, where NginxProxies are merged.
  const parameters = product === PRODUCTS.envoy && own && !valueAt(all.at(-1), 'mergeType') ? all.slice(-1) : all
  const settings = parameters.map(
    found => valueAt(found, 'provider.kubernetes.envoyService') ?? valueAt(found, 'kubernetes.service'),
  )
  const patches = concat(settings, found => [valueAt(found, 'patch'), ...itemsAt(found, 'patches')])
  const written = [
    ...settings.map(found => valueAt(found, 'annotations')),
    ...patches.map(found => valueAt(found, 'value.metadata.annotations')),
  ]
  const annotations = new Map([
    ...(isCopied ? gateway.annotations : infrastructureAnnotations),
    ...concat(written.filter(isMapping), Object.entries).map(([key, value]) => [key, String(value)] as const),
  ])
  const last = (key: string): string | undefined =>
    mapDefined(settings, found => textAt(found, key) || undefined).at(-1)
  const type = last('type') ?? gateway.annotations.get('networking.istio.io/service-type')
  const spec = {
    type: type === 'ClusterIP' || type === 'NodePort' ? type : 'LoadBalancer',
    loadBalancerClass: last('loadBalancerClass'),
    ports: [{ port: 443 }],
  }
  const metadata = { name: gateway.name, annotations: Object.fromEntries(annotations) }
  return [serviceKind.decode({ metadata, spec }, gateway.namespace), !!product && !parameters.includes(undefined)]
}

/** The Services that can be seen, or else the one that would be made. */
export function servicesBeforeGateway(
  gateway: Gateway,
  cluster: ClusterView,
): { readonly seen: readonly Service[]; readonly planned?: Service; readonly isWhole?: boolean } {
  const product = productOf(gateway, cluster)
  if (product === PRODUCTS.traefik || product === PRODUCTS.kong) {
    const installation = soleInstallation(product === PRODUCTS.kong ? 'kong' : 'traefik', cluster)
    return { seen: installation ? exposingServices(installation.workload, cluster) : NONE }
  }
  const seen = concat([gateway.key, gateway.spec.className], key => cluster.lookup(servicesByGateway, key))
  if (seen.length > 0 || product === PRODUCTS.gke || product === PRODUCTS.aws) return { seen }
  const [planned, isWhole] = plannedService(gateway, product, cluster)
  return { seen, planned, isWhole }
}
