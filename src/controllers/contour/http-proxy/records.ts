import type { ServiceBackend } from '../../../model/records.js'
import type { Reviewed } from '../../../model/resource.js'

export const PATH_TYPES = ['prefix', 'exact', 'regex'] as const
export const VALUE_TESTS = [
  'present',
  'notpresent',
  'contains',
  'notcontains',
  'exact',
  'notexact',
  'prefix',
  'suffix',
  'regex',
] as const

export interface PathCondition {
  readonly type: (typeof PATH_TYPES)[number]
  readonly value: string
  readonly field: string
}

export interface ValueCondition {
  readonly on: 'header' | 'query parameter'
  readonly name: string
  readonly test: (typeof VALUE_TESTS)[number]
  readonly value: string
  readonly ignoresCase: boolean
  readonly missingIsEmpty: boolean
}

/** What a route and an include have in common. */
export interface Block {
  readonly field: string
  /** It comes from `tcpproxy`, and has no conditions. */
  readonly isTcp: boolean
  readonly paths: readonly PathCondition[]
  readonly values: readonly ValueCondition[]
  /** Contour reads an exact path as a prefix if another condition follows it. */
  readonly endsInExact: boolean
}

export interface Include extends Block {
  readonly namespace: string
  readonly name: string
  readonly key: string
}

export interface ProxyBackend extends ServiceBackend {
  readonly protocol: string | undefined
}

export interface ProxyRoute extends Block {
  /** The largest share first, and a mirror last. */
  readonly backends: readonly ProxyBackend[]
  /** Set for a redirect or a direct response. */
  readonly status: number | undefined
  /** Those that it has of the fields that say what to do with a request. */
  readonly actions: readonly string[]
  readonly permitsInsecure: boolean
  /** An empty `prefix` stands for any. */
  readonly replacements: readonly { readonly prefix: string; readonly replacement: string }[]
}

export interface VirtualHost {
  /** In lower case. */
  readonly fqdn: string
  readonly tls: { readonly secretName: string; readonly passthrough: boolean } | undefined
}

/** One with a `virtualhost` is a root. Any other is a child, and serves only where a root includes it. */
export interface HttpProxy extends Reviewed {
  readonly kind: 'HTTPProxy'
  /** A Knative Ingress or a Flagger Canary writes it. */
  readonly isDerived: boolean
  readonly spec: {
    readonly ingressClassName: string
    readonly virtualHost: VirtualHost | undefined
    readonly includes: readonly Include[]
    readonly routes: readonly ProxyRoute[]
  }
}

export interface Root extends HttpProxy {
  readonly spec: HttpProxy['spec'] & { readonly virtualHost: VirtualHost }
}

export const FQDN = 'spec.virtualhost.fqdn'
export const TLS = 'spec.virtualhost.tls'

export function isRoot(proxy: HttpProxy): proxy is Root {
  return proxy.spec.virtualHost !== undefined
}

declare module '../../../model/kind.js' {
  interface Subjects {
    httpProxy: HttpProxy
  }
}
