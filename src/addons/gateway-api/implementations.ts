import type { Feature as IngressFeature } from '../../model/features.js'
import type { ClusterView } from '../../model/view.js'
import type { Feature } from './features.js'
import { gatewayClassKind } from './names.js'
import type { Gateway, GatewayClass } from './records.js'

/** What a controller does with something that it lacks. */
export interface Limit {
  /** Follows the controller's name. `%` stands for what is asked for. */
  readonly effect: string
  /** The source shows that the rule, or the whole Gateway, then fails. */
  readonly breaks?: 'rule' | 'gateway'
  /** It is known only of the releases before this one. */
  readonly before?: string
  /** A sentence. Absent: remove it. */
  readonly fix?: string
}

/** What a controller does where the specification leaves it the choice. */
export interface Implementation {
  readonly id: string
  readonly title: string
  readonly controllerNames: readonly string[]
  /** Absent where it is not known. */
  readonly regexDialect?: 're2' | 'pcre' | 'pcre-or-rust'
  /** What a path pattern must look like, beside compiling. */
  readonly regexShape?: { readonly test: RegExp; readonly demand: string }
  readonly limits?: Readonly<Partial<Record<Feature, Limit>>>
  /** Why it does not serve an ExternalName Service. `unless` names the setting under which it does. */
  readonly externalName?: { readonly fix: string; readonly unless?: string }
  /** It reads no filter that follows a redirect. */
  readonly stopsAtRedirect?: true
  /** A request for the bare prefix gets the final slash of ReplacePrefixMatch, which the specification drops. */
  readonly keepsFinalSlash?: true
  /** ReplacePrefixMatch takes off the prefix as it is written, so `/api/` leaves the path `/api` whole. */
  readonly trimsPrefixAsWritten?: true
  /** It sends to node ports by default. */
  readonly hasInstanceTargets?: true
  /** `*` in an Exact path is a wildcard, and `$1` in a rewrite stands for what was matched. */
  readonly expandsText?: true
  /** Its own annotations, which it shares with an Ingress controller. */
  readonly annotationPrefix?: string
  /** It copies a Gateway's annotations to the Service that it makes, where other controllers read them. */
  readonly copiesAnnotations?: true
  /** The protections that it has only where a route shows them. Others may come from a policy that cannot be seen. */
  readonly visibleProtections?: readonly IngressFeature[]
  /** A pattern may match anywhere in the path. */
  readonly isRegexUnanchored?: true
  /** Where a path pattern ranks. Absent where it is not known. */
  readonly regexRank?: 'before-prefixes' | 'by-length' | 'last'
  /** A request sees the routes of every listener that covers its host, not only of the most specific. */
  readonly lacksIsolation?: true
  /** All its Gateways are one proxy. */
  readonly sharesListeners?: true
  /** It ranks by one sum, in which the path outweighs the host, and a tie is not decided by age. */
  readonly ranksByRule?: true
}

const IGNORED: Limit = { effect: 'ignores %' }
const UNREPORTED: Limit = { effect: 'does not report support for %, so it may not work' }
const NO_LISTENER_SETS: Limit = { ...UNREPORTED, fix: 'Put the listeners into the Gateway.' }
const TRAEFIK_FILTER: Limit = { effect: 'answers 500 for a rule with %', breaks: 'rule', before: '3.8.0' }
const TRAEFIK_REDIRECT: Limit = {
  effect: 'answers 404 in place of %',
  breaks: 'rule',
  before: '3.7.6',
  fix: 'Use statusCode 301 or 302, or upgrade Traefik.',
}
const NGINX_REFUSAL: Limit = { effect: 'refuses a rule with %', breaks: 'rule' }
// The webhook is optional, so this is no proof.
const KONG_REFUSAL: Limit = { effect: 'refuses a route with % in its own webhook' }
const AWS_FILTER: Limit = {
  effect: 'cannot build %, and then stops updating the whole load balancer',
  breaks: 'gateway',
  fix: 'Remove the filter. A LoadBalancerConfiguration can set some headers, by listener attributes.',
}
const LOGINS: readonly IngressFeature[] = ['basic-auth', 'external-auth']

export const IMPLEMENTATIONS: readonly Implementation[] = [
  {
    id: 'envoy-gateway',
    title: 'Envoy Gateway',
    controllerNames: ['gateway.envoyproxy.io/gatewayclass-controller'],
    externalName: { fix: 'Use a Backend of gateway.envoyproxy.io with an fqdn endpoint.' },
    regexDialect: 're2',
    regexRank: 'before-prefixes',
  },
  {
    id: 'istio',
    title: 'Istio',
    controllerNames: ['istio.io/gateway-controller', 'istio.io/unmanaged-gateway', 'istio.io/mesh-controller'],
    copiesAnnotations: true,
    regexDialect: 're2',
    regexRank: 'last',
  },
  {
    id: 'cilium',
    title: 'Cilium',
    controllerNames: ['io.cilium/gateway-controller'],
    limits: { HTTPRouteParentRefPort: { ...UNREPORTED, fix: 'Name the listener with sectionName.' } },
    visibleProtections: LOGINS,
    regexDialect: 're2',
  },
  {
    id: 'traefik',
    title: 'Traefik',
    controllerNames: ['traefik.io/gateway-controller'],
    trimsPrefixAsWritten: true,
    limits: {
      HTTPRouteRequestTimeout: IGNORED,
      HTTPRouteBackendTimeout: IGNORED,
      HTTPRouteRequestMirror: TRAEFIK_FILTER,
      HTTPRouteCORS: { ...TRAEFIK_FILTER, fix: 'Use a headers Middleware, in an ExtensionRef filter.' },
      HTTPRoute303RedirectStatusCode: TRAEFIK_REDIRECT,
      HTTPRoute307RedirectStatusCode: TRAEFIK_REDIRECT,
      HTTPRoute308RedirectStatusCode: TRAEFIK_REDIRECT,
      ListenerSet: NO_LISTENER_SETS,
      XListenerSet: NO_LISTENER_SETS,
    },
    externalName: { fix: 'Use a Service with endpoints, or route this host with an IngressRoute.' },
    visibleProtections: [...LOGINS, 'allow-list'],
    regexDialect: 're2',
    isRegexUnanchored: true,
    regexRank: 'by-length',
    lacksIsolation: true,
    sharesListeners: true,
    ranksByRule: true,
  },
  {
    id: 'nginx-gateway-fabric',
    title: 'NGINX Gateway Fabric',
    controllerNames: ['gateway.nginx.org/nginx-gateway-controller'],
    regexShape: { test: /^\/[^\s{};]*$/, demand: 'it must start with "/" and hold no "{", "}", ";" or space' },
    limits: {
      HTTPRouteRequestTimeout: IGNORED,
      HTTPRouteBackendTimeout: IGNORED,
      HTTPRouteRetry: IGNORED,
      BackendFilter: { effect: 'sends no request to a backend that has filters', fix: 'Move the filter to the rule.' },
      TunnelOrTraceMethod: NGINX_REFUSAL,
      SemicolonInPath: NGINX_REFUSAL,
      DollarInNewPath: {
        ...NGINX_REFUSAL,
        fix: 'Filters have no captures such as $1: use ReplacePrefixMatch on a PathPrefix.',
      },
    },
    externalName: { unless: 'its NginxProxy has a dnsResolver', fix: 'Set dnsResolver in the NginxProxy.' },
    annotationPrefix: 'nginx.org/',
    keepsFinalSlash: true,
    visibleProtections: LOGINS,
    regexDialect: 'pcre',
  },
  {
    id: 'kong',
    title: 'Kong',
    controllerNames: ['konghq.com/kic-gateway-controller'],
    regexDialect: 'pcre-or-rust',
    limits: {
      HTTPRouteRequestMirror: KONG_REFUSAL,
      HTTPRouteCORS: { ...KONG_REFUSAL, fix: 'Use the cors plugin.' },
      BackendFilter: { ...KONG_REFUSAL, fix: 'Move the filter to the rule.' },
      ForeignBackend: { ...KONG_REFUSAL, fix: 'Name a Service.' },
      MixedBackendTimeouts: { ...KONG_REFUSAL, fix: 'Give all rules one value, or split the route.' },
      ListenerSet: NO_LISTENER_SETS,
      XListenerSet: NO_LISTENER_SETS,
    },
    annotationPrefix: 'konghq.com/',
    visibleProtections: [...LOGINS, 'allow-list'],
    lacksIsolation: true,
  },
  {
    id: 'gke',
    title: 'GKE',
    controllerNames: ['networking.gke.io/gateway'],
    limits: {
      HTTPRouteRequestTimeout: UNREPORTED,
      HTTPRouteBackendTimeout: UNREPORTED,
      HTTPRouteMethodMatching: UNREPORTED,
      HTTPRouteCORS: UNREPORTED,
      ListenerSet: NO_LISTENER_SETS,
      XListenerSet: NO_LISTENER_SETS,
    },
    lacksIsolation: true,
  },
  {
    id: 'aws',
    title: 'the AWS Load Balancer Controller',
    controllerNames: ['gateway.k8s.aws/alb', 'gateway.k8s.aws/nlb'],
    limits: {
      HTTPRouteRequestTimeout: IGNORED,
      HTTPRouteBackendTimeout: IGNORED,
      HTTPRouteRequestHeaderModifier: AWS_FILTER,
      HTTPRouteResponseHeaderModifier: AWS_FILTER,
      HTTPRouteRequestMirror: AWS_FILTER,
      HTTPRouteCORS: AWS_FILTER,
      GRPCRouteRequestHeaderModifier: AWS_FILTER,
      GRPCRouteResponseHeaderModifier: AWS_FILTER,
      GRPCRouteRequestMirror: AWS_FILTER,
      StarInPrefix: { ...AWS_FILTER, fix: 'Remove the "*": a PathPrefix takes all below it.' },
    },
    hasInstanceTargets: true,
    expandsText: true,
    stopsAtRedirect: true,
    visibleProtections: LOGINS,
    regexRank: 'last',
  },
]

/** Only the specification holds for it. */
export const UNKNOWN_IMPLEMENTATION: Implementation = { id: 'unknown', title: 'the controller', controllerNames: [] }

export function classOf({ spec }: Gateway, cluster: ClusterView): GatewayClass | undefined {
  return cluster.find(gatewayClassKind, '', spec.className)
}

/** False also where the classes cannot be seen. */
export function lacksClass(gateway: Gateway, cluster: ClusterView): boolean {
  return !classOf(gateway, cluster) && cluster.knows(gatewayClassKind.id)
}

export function implementationOf(gateway: Gateway, cluster: ClusterView): Implementation {
  const name = classOf(gateway, cluster)?.controllerName ?? ''
  return IMPLEMENTATIONS.find(({ controllerNames }) => controllerNames.includes(name)) ?? UNKNOWN_IMPLEMENTATION
}
