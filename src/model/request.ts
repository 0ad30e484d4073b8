import type { BoundIngress } from './controller.js'
import type { Backend, ServiceBackend } from './records.js'
import type { RouteSet } from './route.js'

export interface HttpRequest {
  readonly scheme: 'http' | 'https'
  /** In lower case, without the port. */
  readonly host: string
  readonly port: number
  /** Without the query. */
  readonly path: string
  /** Without the `?`. */
  readonly query?: string | undefined
  /** Absent: GET. */
  readonly method?: string | undefined
  /** Their names are in lower case. */
  readonly headers?: ReadonlyMap<string, string> | undefined
}

/** A Service as `namespace/name`, or the proxy's own answer. */
export type Outcome = { readonly service: string } | { readonly status: number; readonly location?: string }

/** A path, or a default backend, that matches a request. */
export interface Match {
  readonly bound: BoundIngress
  readonly field: string
  /** As written. Absent for a default backend. */
  readonly path: string | undefined
  readonly backend: Backend
  /** What else a request needs to end up here: `the method is POST`, `it falls in the canary's 20%`. */
  readonly condition?: string | undefined
  /** Whether this request meets it. Undefined where the request does not tell, as with a share or a source address. */
  readonly meets?: boolean | undefined
  /** Chance alone decides the condition, and `shares` then tell where all the requests go. */
  readonly isByChance?: boolean | undefined
  /** Set where the backend is an answer of the proxy, or sends most requests to one of several Services. */
  readonly answer?: Outcome | undefined
  /** Set where the proxy ranks its Gateway API routes by the same number. The highest is tried first. */
  readonly priority?: number | undefined
  /** It ranks as the winner does, and nothing in the objects, not even their age, decides between them. */
  readonly isTied?: boolean | undefined
  /** Set where it splits its requests by weight. */
  readonly shares?: readonly WeightedBackend[] | undefined
}

export interface WeightedBackend {
  readonly backend: ServiceBackend
  /** Of any scale. */
  readonly weight: number
}

/** The same for a route of a controller's own kind. */
export interface RouteMatch extends Omit<Match, 'bound' | 'backend'> {
  /** The routes of the object that holds `field`. */
  readonly set: RouteSet
  /** The one with the largest share first. */
  readonly backends: readonly ServiceBackend[]
}

export type AnyMatch = Match | RouteMatch

/** What one load balancer does with a request. */
export interface RequestMatches<M = Match> {
  /** In the order in which they are tried. The first without a condition takes the request; it shadows the rest. */
  readonly matches: readonly M[]
  /** How the controller ranks them, as a sentence. */
  readonly ranking: string
  /** Why the winner cannot be told: a tie that the controller breaks at random, a pattern that we cannot run. */
  readonly doubt?: string | undefined
  /** The doubt is only whether the controller takes the winner's object at all. */
  readonly isDoubtOfLoading?: boolean | undefined
  /** The doubt is only what else the controller does: the Ingress API leaves it no choice of backend. */
  readonly isBackendSure?: boolean | undefined
  /** What happens in place of any match, such as a redirect to HTTPS. */
  readonly intercepted?: string | undefined
  /** What the client then gets. Absent where it gets no HTTP answer, or that cannot be told. */
  readonly answer?: Outcome | undefined
  /** The status for a route whose Service or port is missing. */
  readonly unbackedStatus?: number
}

export type Interception = Pick<RequestMatches, 'intercepted' | 'answer'>
