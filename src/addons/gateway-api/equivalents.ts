import type { Feature as IngressFeature } from '../../model/features.js'
import { PLAIN_FEATURES, type Feature } from './features.js'
import type { Implementation } from './implementations.js'
import type { GatewayClass } from './records.js'

/** How Gateway API and its implementations do what an Ingress asks for by annotation. Each text completes "Use …". */

type Table<Row> = Readonly<Partial<Record<IngressFeature, Row>>>

const TIMEOUT = ['timeouts.request in the rule, which limits the whole request', 'HTTPRouteRequestTimeout'] as const

/** With the feature that an implementation must have for it. */
const STANDARD: Table<readonly [how: string, needs?: Feature]> = {
  'https-redirect': ['an HTTPRoute on the HTTP listener, with a RequestRedirect filter to https'],
  redirect: ['a RequestRedirect filter'],
  rewrite: ['a URLRewrite filter, which replaces a prefix or the whole path and has no $1', 'HTTPRoutePathRewrite'],
  regex: ['a PathPrefix match if one will do, or else a RegularExpression match'],
  'read-timeout': TIMEOUT,
  'send-timeout': TIMEOUT,
  'backend-protocol': ["a BackendTLSPolicy for TLS, and a GRPCRoute or the Service port's appProtocol for gRPC"],
  'backend-tls': ['a BackendTLSPolicy'],
  cors: ['a CORS filter', 'HTTPRouteCORS'],
  canary: ['weighted backendRefs or a header match, in the route of the main Ingress'],
  headers: ['a RequestHeaderModifier or ResponseHeaderModifier filter', 'HTTPRouteRequestHeaderModifier'],
  conditions: ["the route's hostnames, matches, filters and weights"],
  alias: ['more hostnames in the route'],
  passthrough: ['a TLSRoute, on a listener with the tls mode Passthrough'],
  mirror: ['a RequestMirror filter', 'HTTPRouteRequestMirror'],
  certificate: ["the listener's tls"],
  'load-balancer': ["the Gateway's listeners, addresses and infrastructure"],
}

interface Vendor {
  /** The names that its GatewayClass has in its own guides. */
  readonly usualNames: readonly string[]
  /** They come before the standard ones. `false`: it lacks that one. */
  readonly own: Table<string | false>
}

const inKind = (kind: string) => (field: string) => `${field} in ${kind}`
const [security, traffic] = [inKind('a SecurityPolicy'), inKind('a BackendTrafficPolicy')]
const [balancer, targets] = [inKind('a LoadBalancerConfiguration'), inKind('a TargetGroupConfiguration')]
const backendPolicy = inKind('a GCPBackendPolicy')
const middleware = (type: string): string => `a Middleware of type ${type}, in an ExtensionRef filter`
const plugin = (type: string): string => `a KongPlugin of type ${type}, in an ExtensionRef filter`
const FRONTEND_TLS = "the Gateway's tls.frontend, which holds for a whole port"

const VENDORS: Readonly<Record<string, Vendor>> = {
  'envoy-gateway': {
    usualNames: ['eg', 'envoy', 'envoy-gateway'],
    own: {
      'basic-auth': `${security('basicAuth')}, which takes only SHA hashes`,
      'external-auth': security('extAuth or oidc'),
      'token-auth': security('jwt, oidc or apiKeyAuth'),
      'client-certificate': 'tls.clientValidation in a ClientTrafficPolicy, which holds for a whole listener',
      'allow-list': security('authorization'),
      'deny-list': security('authorization'),
      'rate-limit': traffic('rateLimit'),
      rewrite: 'a URLRewrite filter, or for $1 an HTTPRouteFilter with ReplaceRegexMatch',
      'body-size': traffic('requestBuffer'),
      'connect-timeout': traffic('timeout.tcp'),
      'load-balancing': traffic('loadBalancer'),
      affinity: traffic('a consistentHash loadBalancer'),
      'error-pages': traffic('responseOverride'),
      retries: traffic('retry'),
      'health-check': traffic('healthCheck'),
    },
  },
  istio: {
    usualNames: ['istio'],
    own: {
      'external-auth': 'an AuthorizationPolicy with the action CUSTOM',
      'token-auth': 'a RequestAuthentication with an AuthorizationPolicy',
      'client-certificate': FRONTEND_TLS,
      'allow-list': 'remoteIpBlocks in an AuthorizationPolicy',
      'deny-list': 'remoteIpBlocks in an AuthorizationPolicy',
      'connect-timeout': 'a DestinationRule',
      'load-balancing': 'a DestinationRule',
      affinity: 'consistentHash in a DestinationRule',
      retries: 'retry in the rule, of the experimental channel',
    },
  },
  cilium: {
    usualNames: ['cilium'],
    own: { 'allow-list': 'a CiliumClusterwideNetworkPolicy for the ingress identity', 'backend-tls': false },
  },
  traefik: {
    usualNames: ['traefik'],
    own: {
      'basic-auth': middleware('basicAuth'),
      'external-auth': middleware('forwardAuth'),
      'client-certificate': 'an IngressRoute, with a TLSOption that has clientAuth',
      'allow-list': middleware('ipAllowList'),
      'rate-limit': middleware('rateLimit'),
      rewrite: `a URLRewrite filter, or for $1 ${middleware('replacePathRegex')}`,
      'body-size': middleware('buffering'),
      buffering: middleware('buffering'),
      cors: middleware('headers'),
      'error-pages': middleware('errors'),
      retries: middleware('retry'),
      affinity: 'a TraefikService with sticky, as the backend',
      mirror: 'a mirroring TraefikService, as the backend',
    },
  },
  'nginx-gateway-fabric': {
    usualNames: ['nginx', 'nginx-gateway-fabric'],
    own: {
      'basic-auth': 'an AuthenticationFilter',
      'external-auth': 'auth_request in a SnippetsFilter',
      'token-auth': 'an AuthenticationFilter, with NGINX Plus',
      'client-certificate': FRONTEND_TLS,
      'allow-list': 'allow and deny in a SnippetsFilter',
      'deny-list': 'deny in a SnippetsFilter',
      waf: 'a WAFPolicy, with NGINX Plus and F5 WAF',
      'rate-limit': 'a RateLimitPolicy',
      'body-size': 'body.maxSize in a ClientSettingsPolicy',
      'connect-timeout': 'timeout in a ProxySettingsPolicy',
      'read-timeout': 'timeout in a ProxySettingsPolicy',
      'send-timeout': 'timeout in a ProxySettingsPolicy',
      buffering: 'buffering in a ProxySettingsPolicy',
      'buffer-size': 'buffering in a ProxySettingsPolicy',
      'load-balancing': 'an UpstreamSettingsPolicy',
      affinity: 'ip_hash in an UpstreamSettingsPolicy, or sessionPersistence with NGINX Plus',
      snippet: 'a SnippetsFilter, which the installation must allow',
    },
  },
  kong: {
    usualNames: ['kong'],
    own: {
      'basic-auth': plugin('basic-auth'),
      'external-auth': `${plugin('openid-connect')}, with Kong Enterprise`,
      'token-auth': plugin('jwt or key-auth'),
      'client-certificate': `${plugin('mtls-auth')}, with Kong Enterprise`,
      'allow-list': plugin('ip-restriction'),
      'deny-list': plugin('ip-restriction'),
      'rate-limit': plugin('rate-limiting'),
      'body-size': plugin('request-size-limiting'),
      cors: plugin('cors'),
      'load-balancing': 'a KongUpstreamPolicy',
      affinity: 'a KongUpstreamPolicy',
    },
  },
  gke: {
    usualNames: ['gke-l7-global-external-managed', 'gke-l7-regional-external-managed', 'gke-l7-rilb', 'gke-l7-gxlb'],
    own: {
      'external-auth': backendPolicy('iap'),
      'allow-list': backendPolicy('securityPolicy'),
      'deny-list': backendPolicy('securityPolicy'),
      waf: backendPolicy('securityPolicy'),
      'rate-limit': backendPolicy('securityPolicy'),
      'read-timeout': backendPolicy('timeoutSec'),
      affinity: backendPolicy('sessionAffinity'),
      'backend-protocol': "the Service port's appProtocol",
      'health-check': 'a HealthCheckPolicy',
      passthrough: false,
    },
  },
  aws: {
    usualNames: ['alb', 'aws-alb'],
    own: {
      'external-auth': 'an authenticate action in a ListenerRuleConfiguration',
      'token-auth': 'a jwt-validation action in a ListenerRuleConfiguration',
      'client-certificate': balancer('mutualAuthentication'),
      'allow-list': `${balancer('sourceRanges or securityGroups')}, or a source-ip condition in a ListenerRuleConfiguration`,
      'deny-list': balancer('wafV2'),
      waf: balancer('wafV2'),
      'rate-limit': balancer('wafV2'),
      'read-timeout': balancer('loadBalancerAttributes'),
      'backend-protocol': targets('protocol and protocolVersion'),
      'load-balancing': targets('targetGroupAttributes'),
      affinity: targets('targetGroupAttributes'),
      'health-check': targets('healthCheckConfig'),
      certificate: balancer('defaultCertificate and sslPolicy'),
      'load-balancer': 'a LoadBalancerConfiguration and a TargetGroupConfiguration',
      'backend-tls': false,
      passthrough: false,
    },
  },
}

export function vendorOf({ id }: Implementation): Vendor {
  return VENDORS[id] ?? { usualNames: [], own: {} }
}

/** Undefined where none is known. */
export function equivalentIn(
  implementation: Implementation,
  gatewayClass: GatewayClass | undefined,
  feature: IngressFeature,
): string | undefined {
  const own = vendorOf(implementation).own[feature]
  if (own !== undefined) return own || undefined
  const [how, needs] = STANDARD[feature] ?? []
  if (!needs) return how
  const listed = gatewayClass?.supportedFeatures ?? []
  if (listed.includes(needs)) return how
  const isUnlisted = listed.length > 0 && PLAIN_FEATURES.some(plain => plain === needs)
  return isUnlisted || implementation.limits?.[needs] ? undefined : how
}
