import { settingsKind } from '../../../kinds/settings.js'
import type { ResourceKind } from '../../../model/kind.js'
import type { Settings } from '../../../model/records.js'
import { itemsAt, textAt, valueAt } from '../../../toolkit/hops/spec-values.js'
import { bodySize } from '../../../toolkit/shared/nginx-controls.js'
import { readBackendTraffic, readClientTraffic, readSecurity } from './envoy-gateway.js'
import { PRODUCTS, type Product } from './products.js'
import { seconds, type Reading } from './reading.js'

/** The policies and extension filters of the implementations. */

export interface VendorKind {
  readonly kind: ResourceKind<Settings, 'settings'>
  readonly product: Product
  /** Only the policy nearest to the rule holds, unless it asks to be merged. Absent: all hold, and the nearest limit. */
  readonly isExclusive?: true
  readonly skipsGrpc?: true
  readonly read?: (reading: Reading) => void
  /** Of the fields that `read` leaves, those that cannot refuse, redirect or rewrite a request. */
  readonly tuning?: RegExp
}

const ALL = /./

function kindsOf(product: Product, apiVersion: string, otherVersions: string[] = []) {
  return (kind: string, more: Omit<VendorKind, 'kind' | 'product'> = {}): VendorKind => {
    const plural = `${kind.toLowerCase().replace(/y$/, 'ie')}s`
    return { kind: settingsKind(apiVersion, kind, plural, { otherVersions }), product, ...more }
  }
}

const envoy = kindsOf(PRODUCTS.envoy, 'gateway.envoyproxy.io/v1alpha1')
const nginx = kindsOf(PRODUCTS.nginx, 'gateway.nginx.org/v1alpha1')
const istio = kindsOf(PRODUCTS.istio, 'security.istio.io/v1', ['v1beta1'])
const kgateway = kindsOf(PRODUCTS.kgateway, 'gateway.kgateway.dev/v1alpha1')
const gke = kindsOf(PRODUCTS.gke, 'networking.gke.io/v1')
const aws = kindsOf(PRODUCTS.aws, 'gateway.k8s.aws/v1beta1')

export const VENDOR_KINDS: readonly VendorKind[] = [
  envoy('SecurityPolicy', {
    isExclusive: true,
    read: readSecurity,
    tuning: /^(cors|basicAuth|extAuth|jwt|oidc|apiKeyAuth)$/,
  }),
  envoy('BackendTrafficPolicy', {
    isExclusive: true,
    read: readBackendTraffic,
    tuning: /^(?!faultInjection|responseOverride|requestBuffer)/,
  }),
  envoy('ClientTrafficPolicy', { isExclusive: true, read: readClientTraffic, tuning: /^(?!path$|healthCheck)/ }),
  envoy('EnvoyExtensionPolicy', { isExclusive: true }),
  envoy('HTTPRouteFilter', { tuning: /^credentialInjection$/ }),
  nginx('ClientSettingsPolicy', {
    tuning: ALL,
    read(reading) {
      reading.limit('body.maxSize', bodySize, 'body-size')
    },
  }),
  nginx('ProxySettingsPolicy', {
    tuning: ALL,
    // It writes the proxy_ directives, which grpc_pass does not read.
    skipsGrpc: true,
    read(reading) {
      for (const step of ['connect', 'read', 'send'] as const)
        reading.limit(`timeout.${step}`, seconds, `${step}-timeout`)
    },
  }),
  nginx('AuthenticationFilter', {
    tuning: /^(basic|jwt|oidc)$/,
    read(reading) {
      for (const path of ['type', 'basic.realm']) reading.take(path)
      reading.protect('basic', 'basic-auth', { against: reading.takeReference('basic.secretRef') })
      reading.protect('jwt', 'token-auth')
      reading.protect('oidc', 'token-auth', { against: textAt(reading.spec, 'oidc.issuer') })
    },
  }),
  nginx('RateLimitPolicy', {
    tuning: ALL,
    read(reading) {
      if (!valueAt(reading.spec, 'rateLimit.dryRun')) reading.protect('rateLimit.local', 'rate-limit')
    },
  }),
  nginx('WAFPolicy', {
    tuning: ALL,
    read(reading) {
      reading.protect('type', 'waf')
    },
  }),
  nginx('SnippetsFilter'),
  nginx('SnippetsPolicy'),
  istio('AuthorizationPolicy'),
  istio('RequestAuthentication'),
  kgateway('TrafficPolicy', { tuning: /^(cors|retry|timeouts|headerModifiers|compression|autoHostRewrite)$/ }),
  gke('GCPBackendPolicy', {
    isExclusive: true,
    tuning: ALL,
    read(reading) {
      reading.limit('default.timeoutSec', seconds, 'request-timeout')
      if (valueAt(reading.spec, 'default.iap.enabled')) reading.protect('default.iap', 'token-auth')
      const against = textAt(reading.spec, 'default.securityPolicy')
      if (against) reading.protect('default.securityPolicy', 'waf', { against })
    },
  }),
  aws('ListenerRuleConfiguration', {
    read(reading) {
      const isLogin = (action: unknown): boolean => /^(authenticate-|jwt-)/.test(textAt(action, 'type'))
      if (itemsAt(reading.spec, 'actions').some(isLogin)) reading.protect('actions', 'token-auth')
    },
  }),
]

export const vendorKindById = new Map(VENDOR_KINDS.map(vendor => [vendor.kind.id, vendor]))
