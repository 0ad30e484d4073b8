import type { Gateway } from '../../addons/gateway-api/records.js'
import type { Controls } from '../../model/controls.js'
import type { Certificate, Upstream } from '../../model/hops.js'
import type { PortRef } from '../../model/records.js'
import type { HttpRequest } from '../../model/request.js'
import type { Reviewed } from '../../model/resource.js'
import type { Need, PathMatcher, Route, RouteSet } from '../../model/route.js'
import type { Exposure } from '../exposure.js'

/** What a load balancer does with one request, in words that hold for every kind and controller. */

export interface ServiceDestination {
  readonly type: 'service'
  readonly namespace: string
  readonly name: string
  /** The number, where the Service is visible. */
  readonly port: PortRef | undefined
}

export type Destination =
  | ServiceDestination
  | { readonly type: 'redirect'; readonly status: number; readonly location: string }
  /** The proxy answers for a route, as it is told to or because the backend is missing. */
  | { readonly type: 'status'; readonly status: number | undefined; readonly because?: string | undefined }
  /** No route takes it. Without a listener there is no HTTP answer at all. */
  | { readonly type: 'unserved'; readonly lacks: 'route' | 'listener' | 'load balancer' }
  /** A bucket, a cloud's target group, or another backend that is no Service. */
  | { readonly type: 'other'; readonly what: string }

export interface Share {
  readonly percent: number
  readonly to: Destination
}

export interface Handling {
  readonly shares: readonly Share[]
  /** The route that takes it. */
  readonly taker?: { readonly object: Reviewed; readonly field: string } | undefined
  /** That of its router, on a proxy that ranks all kinds by one number. Absent there: it comes before every route. */
  readonly priority?: number | undefined
  /** Those that match it, the shadowed ones too. */
  readonly matched: readonly { readonly object: Reviewed; readonly field: string }[]
  /** All this holds only on a condition that the request does not decide, such as its source address. */
  readonly condition?: { readonly clause: string; readonly otherwise: Handling } | undefined
  /** What the pod receives. Each of the following is undefined where it cannot be told. */
  readonly path?: string | undefined
  readonly upstream?: Upstream | undefined
  readonly certificate?: Certificate | undefined
  readonly exposure?: Exposure
  readonly controls?: Controls | undefined
  /** Why it may be otherwise, in sentences. */
  readonly doubts: readonly string[]
  /** The doubts do not touch which backend gets it. */
  readonly isBackendSure?: boolean | undefined
  /** Beside a doubt: all that may win. */
  readonly contenders?: readonly Contender[] | undefined
  /** Any of the tied contenders could be shown in place of this one. */
  readonly isTied?: boolean | undefined
  /** What is taken for granted, in sentences that name no object. */
  readonly assumptions?: readonly string[] | undefined
}

/** What would happen if one route won. */
export interface Contender extends Handling {
  /** What the route matches and how it ranks, as text that a rename leaves alone. */
  readonly claim?: string | undefined
}

export type Endpoint = Pick<HttpRequest, 'scheme' | 'port'>

/** The routes of one object on one load balancer. */
export interface Site {
  readonly set: RouteSet
  /** The names for which it takes requests. The empty one stands for all. */
  readonly hosts: readonly string[]
  matchers(): readonly PathMatcher[]
  needs(route: Route): readonly Need[]
  /** Beside ports 80 and 443. */
  endpoints(): readonly Endpoint[]
  exposure(): Exposure
}

/** One proxy with one routing table. DNS decides which of them a request reaches. */
export interface Balancer {
  /** Equal on both sides of a change, unless it is renamed or replaced. */
  readonly title: string
  /** The id of its controller or implementation. */
  readonly product: string
  /** A setting of one member can change the routes of all. */
  readonly isConfiguredByMembers?: boolean | undefined
  readonly sites: readonly Site[]
  readonly gateways?: readonly Gateway[] | undefined
  /** Set where any of its objects can bring the certificate of any host. */
  readonly certificateFor?: (host: string) => Certificate
  handle(request: HttpRequest): Handling
}

export function unserved(lacks: Extract<Destination, { type: 'unserved' }>['lacks']): Handling {
  return { shares: [{ percent: 100, to: { type: 'unserved', lacks } }], matched: [], doubts: [] }
}

export function isUnserved({ shares, condition }: Handling): boolean {
  return !condition && shares.every(({ to }) => to.type === 'unserved')
}

export function reachesBackend({ shares }: Handling): boolean {
  return shares.some(({ to }) => to.type === 'service' || to.type === 'other')
}
