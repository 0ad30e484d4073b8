import type { Reason } from './hops.js'
import type { HttpRequest } from './request.js'
import type { PathMatcher } from './route.js'

/**
 * Whom a proxy lets through to a route, and within which limits, in words that hold for every controller. Only `diff`,
 * `map` and `audit --as-class` ask. Their catalogue is `withSettings`, so the objects keep their whole spec.
 */

export type ProtectionType =
  | 'basic-auth'
  | 'external-auth'
  /** A JWT, an API key, or a login that the proxy itself leads to. */
  | 'token-auth'
  | 'client-certificate'
  | 'allow-list'
  | 'deny-list'
  | 'waf'
  | 'rate-limit'

/** A request must pass each one that a route has. */
export interface Protection extends Reason {
  readonly type: ProtectionType
  /** Of a list: addresses and CIDR ranges. Absent where they cannot be seen. */
  readonly ranges?: readonly string[] | undefined
  /** What it checks against, spelt the same for every controller: a URL, `Secret namespace/name`. It is printed. */
  readonly against?: string | undefined
}

/** `read-timeout` and `send-timeout` run between two reads or writes; `request-timeout` until the answer is complete. */
export type LimitType = 'body-size' | 'connect-timeout' | 'read-timeout' | 'send-timeout' | 'request-timeout'

export interface Limit extends Reason {
  /** Bytes or seconds. Infinity where there is no limit. */
  readonly value: number
  /** Nobody set it: it is the controller's stock value. */
  readonly isDefault?: boolean | undefined
}

/** A setting that bears on the requests, and whose effect is not worked out. */
export interface Unmodelled {
  /** A noun phrase that shows none of its content: `the annotation example.com/snippet`. */
  readonly what: string
  /** All that it says, without the names of objects that only carry it. It is compared and never printed. */
  readonly content: string
  /** It may refuse, redirect or rewrite a request, as a snippet may. Absent: it only tunes, as CORS or affinity do. */
  readonly mayDecide?: boolean | undefined
  /** It also sees the requests of the host that no route takes. */
  readonly isHostWide?: boolean | undefined
}

export interface Controls {
  readonly protections: readonly Protection[]
  /** One that is absent cannot be told. */
  readonly limits: Readonly<Partial<Record<LimitType, Limit>>>
  readonly unmodelled: readonly Unmodelled[]
  /** Paths that its settings treat apart from the rest of the route, such as a prefix that is taken off. */
  readonly singledOut?: readonly Pick<PathMatcher, 'type' | 'value'>[] | undefined
}

/** How a request comes to a route. */
export interface Arrival {
  readonly request: HttpRequest
  /** For Gateway API: the Gateway's `namespace/name`, and the name of its listener. */
  readonly gateway?: string | undefined
  readonly listener?: string | undefined
}
