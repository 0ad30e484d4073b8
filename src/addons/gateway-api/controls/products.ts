import type { Controls, Limit, LimitType } from '../../../model/controls.js'
import type { Installation } from '../../../model/installation.js'
import type { ClusterView } from '../../../model/view.js'
import { stockLimit } from '../../../toolkit/hops/controls.js'
import { installationsOf } from '../../../toolkit/installation/installations.js'
import { mapDefined } from '../../../util/collections.js'
import { perRecord } from '../../../util/memo.js'
import { classOf } from '../implementations.js'
import type { Gateway, RouteRule } from '../records.js'
import { seconds } from './reading.js'

/** The limits of each implementation while nobody sets one, and what it makes of a rule's `timeouts`. */

export interface Product {
  readonly title: string
  readonly controllerName: RegExp
  /** The names that its installers give the class. They tell where the GatewayClass cannot be seen. */
  readonly usualClass: RegExp
  readonly stock: Readonly<Partial<Record<LimitType, number>>>
  /** `each-step`: `backendRequest` bounds connecting, each read and each write. Absent: as specified. */
  readonly timeouts?: 'ignored' | 'each-step'
}

const LIMITS = ['body-size', 'connect-timeout', 'read-timeout', 'send-timeout', 'request-timeout'] as const
const STEPS = ['connect-timeout', 'read-timeout', 'send-timeout'] as const
const UNLIMITED = {
  'body-size': Infinity,
  'read-timeout': Infinity,
  'send-timeout': Infinity,
  'request-timeout': Infinity,
}
/** Envoy's route timeout and stream idle timeout. */
const ENVOY = { 'body-size': Infinity, 'read-timeout': 300, 'send-timeout': 300, 'request-timeout': 15 }
const NGINX = { ...UNLIMITED, 'connect-timeout': 60, 'read-timeout': 60, 'send-timeout': 60 }

export const PRODUCTS = {
  // internal/xds/translator/cluster.go and route.go
  envoy: {
    title: 'Envoy Gateway',
    controllerName: /^gateway\.envoyproxy\.io\//,
    usualClass: /^(eg|envoy|envoy-gateway)$/,
    stock: { ...ENVOY, 'connect-timeout': 10 },
  },
  // Its templates write none of these directives, so nginx's own values hold.
  nginx: {
    title: 'NGINX Gateway Fabric',
    controllerName: /^gateway\.nginx\.org\//,
    usualClass: /^nginx$/,
    stock: { ...NGINX, 'body-size': 2 ** 20 },
    timeouts: 'ignored',
  },
  // pkg/config/static/static_config.go
  traefik: {
    title: 'Traefik',
    controllerName: /^traefik\.io\//,
    usualClass: /^traefik$/,
    stock: { ...UNLIMITED, 'connect-timeout': 30 },
    timeouts: 'ignored',
  },
  // pkg/config/mesh/mesh.go and pilot/pkg/networking/core/listener_builder.go
  istio: {
    title: 'Istio',
    controllerName: /^istio\.io\//,
    usualClass: /^istio$/,
    stock: { ...UNLIMITED, 'connect-timeout': 10 },
  },
  // operator/pkg/model/translation sets a stream duration of zero, which switches Envoy's route timeout off.
  cilium: {
    title: 'Cilium',
    controllerName: /^io\.cilium\//,
    usualClass: /^cilium$/,
    stock: { ...ENVOY, 'request-timeout': Infinity },
  },
  // internal/envoy/v3/cluster.go
  contour: {
    title: 'Contour',
    controllerName: /^projectcontour\.io\//,
    usualClass: /^contour$/,
    stock: { ...ENVOY, 'connect-timeout': 2 },
  },
  // internal/dataplane/translator/subtranslator/httproute.go. Its stock limits come with its plugins.
  kong: { title: 'Kong', controllerName: /^konghq\.com\//, usualClass: /^kong$/, stock: {}, timeouts: 'each-step' },
  gke: {
    title: 'GKE',
    controllerName: /^networking\.gke\.io\//,
    usualClass: /^gke-l7-/,
    stock: { 'request-timeout': 30 },
    timeouts: 'ignored',
  },
  aws: {
    title: 'the AWS Load Balancer Controller',
    controllerName: /^gateway\.k8s\.aws\//,
    usualClass: /^aws-[an]lb$/,
    stock: {},
    timeouts: 'ignored',
  },
  kgateway: { title: 'kgateway', controllerName: /^kgateway\.dev\//, usualClass: /^kgateway$/, stock: {} },
} satisfies Record<string, Product>

export function productOf(gateway: Gateway, cluster: ClusterView): Product | undefined {
  const name = classOf(gateway, cluster)?.controllerName
  return Object.values<Product>(PRODUCTS).find(({ controllerName, usualClass }) =>
    name === undefined ? usualClass.test(gateway.spec.className) : controllerName.test(name),
  )
}

/** ingress2gateway copies the class `nginx` from the Ingress, so that name alone says nothing of the limits. */
export function servingProduct(gateway: Gateway, cluster: ClusterView): Product | undefined {
  const product = productOf(gateway, cluster)
  return product === PRODUCTS.nginx && !classOf(gateway, cluster) ? undefined : product
}

/** Of several, it is not known which one serves a Gateway. */
export function soleInstallation(id: string, cluster: ClusterView): Installation | undefined {
  const [only, other] = installationsOf({ id }, cluster)
  return other ? undefined : only
}

function limitsOf(types: readonly LimitType[], limit: (type: LimitType) => Limit | undefined): Partial<Controls> {
  return { limits: Object.fromEntries(mapDefined(types, type => limit(type) && ([type, limit(type)] as const))) }
}

export const stockControls = perRecord(({ title, stock }: Product) =>
  limitsOf(LIMITS, type => {
    const value = stock[type]
    return value === undefined ? undefined : stockLimit(value, `that is the default of ${title}`)
  }),
)

export function timeoutControls({ timeouts, hasRetry, field }: RouteRule, product?: Product): Partial<Controls> {
  if (!timeouts || product?.timeouts === 'ignored') return {}
  const isPerStep = product?.timeouts === 'each-step'
  // Without retries there is one request to the backend, and its timeout is never the longer.
  const key = isPerStep || (timeouts.backendRequest && !hasRetry) ? 'backendRequest' : 'request'
  const value = seconds(timeouts[key] ?? '')
  if (value === undefined) return {}
  const limit = { value, because: `the rule has timeouts.${key}`, field: `${field}.timeouts.${key}` }
  return limitsOf(isPerStep ? STEPS : ['request-timeout'], () => limit)
}

/** Where a request timeout is set, Envoy Gateway lets a stream idle for that long, and for at least an hour. */
export function idleControls({ limits }: Controls, product?: Product): Partial<Controls> {
  const request = product === PRODUCTS.envoy ? limits['request-timeout'] : undefined
  return limitsOf(
    ['read-timeout', 'send-timeout'],
    () => request && { ...request, value: Math.max(request.value, 3600) },
  )
}
