import type { RouteHops } from './hops.js'
import type { PortRef, Service, ServiceBackend, ServicePort } from './records.js'
import type { Reviewed } from './resource.js'
import type { ClusterView } from './view.js'

/** A name that an object would answer to, or publish, however it is spelt. */
export interface HostPattern {
  /** A host or a glob, as `normalHost` gives it. */
  readonly pattern: string
  /** As written, for messages. */
  readonly text: string
  readonly field: string
}

export interface RoutePath {
  /** `segments` and `characters` are prefixes. `by-controller`: the object leaves the meaning to its controller. */
  readonly type: 'exact' | 'segments' | 'characters' | 'regex' | 'by-controller'
  readonly value: string
}

/** A part of a request, beside its host and path, that decides where it goes. */
export interface Need {
  readonly part: 'method' | 'header' | 'query'
  /** Empty for the method. */
  readonly name: string
  /** Absent where any value will do. */
  readonly value?: string | undefined
  readonly isRegex?: boolean | undefined
}

/** Some requests, and where they go. It is the same for every kind. */
export interface Route {
  readonly field: string
  /** Empty for every host. */
  readonly host: string
  /** Where the host is named, or would be. */
  readonly hostField: string
  /** Absent where the route names a host alone, or is a fallback. */
  readonly path: RoutePath | undefined
  /** Set for a default backend: for which hosts it takes the requests that nothing else matches. `own-hosts` also marks a route whose hosts cannot be told. */
  readonly fallback: 'every-host' | 'own-hosts' | undefined
  readonly backends: readonly ServiceBackend[]
  /** What else a request needs, as a clause: `the method is POST`. */
  readonly condition?: string | undefined
  /** Every method, header and parameter that its condition names, whether it asks for them or against. */
  readonly needs?: readonly Need[] | undefined
  /** The namespace of another object that names the host, answers for it, and hands these requests on. */
  readonly delegatedBy?: string | undefined
}

/** A route's path as its controller matches and ranks it. */
export interface PathMatcher {
  readonly field: string
  readonly host: string
  /** As written, for messages. */
  readonly text: string
  /** A `regex` is for the whole path, a `regex-start` for its start, and a `regex-search` for any part. */
  readonly type: 'exact' | 'segments' | 'characters' | 'glob' | 'regex' | 'regex-start' | 'regex-search'
  readonly value: string
  readonly ignoresCase?: boolean | undefined
  /**
   * Whether it is tried before another's route for a longer prefix; undefined where that route cannot be seen.
   * Absent: a pattern is, and a prefix is not.
   */
  readonly precedes?: ((prefix: string) => boolean | undefined) | undefined
  /** The setting that gives it that rank. */
  readonly rankedBy?: string | undefined
  /** The controller may read the path this way, or as plain text. */
  readonly isUnsure?: boolean | undefined
}

/** Why an object faces the internet, and how to make it private. */
export interface Exposed {
  readonly field: string
  readonly because: string
  /** Without a full stop. */
  readonly instead: string
}

/** A route that is not served over HTTPS. */
export interface TlsGap {
  readonly field: string
  /** How to close it, without a full stop. */
  readonly instead: string
}

export interface MissingPort {
  readonly message: string
  readonly fix: string
  /** Absent: the backend's. */
  readonly field?: string
}

/** A name for which an object listens on a load balancer that others use too. The empty one stands for all. */
export interface ListenedHost extends HostPattern {
  /** The object may be the platform's, which listens for the name's owner. */
  readonly mayBeForOwner: boolean
}

/** What the guardrails need to know of an object that has listeners for the routes of others. */
export interface Front {
  readonly attachedTo: string
  readonly hosts: readonly ListenedHost[]
  readonly exposed: Exposed | undefined
}

/** The routes of one object. They are derived when asked for and never stored. A method runs only if a rule needs it. */
export interface RouteSet {
  readonly object: Reviewed
  /** The name of its class or parent. Moving a forbidden host to another one is a new fault. */
  readonly attachedTo: string
  /** For a kind other than Ingress that picks its proxy by an Ingress class: the one in effect. */
  readonly ingressClass?: { readonly name: string; readonly field: string } | undefined
  readonly routes: readonly Route[]
  /** It serves the challenge of an ACME solver and nothing else. */
  readonly isSolver?: boolean
  /** The same routes with what other objects add to them, such as a listener's host. Rules get this; indexes do not. */
  inCluster?(cluster: ClusterView): RouteSet
  /** More names for which the routes take requests. */
  aliases?(cluster: ClusterView): HostPattern[]
  /** The routes again, under each further path that an annotation gives them. */
  extraRoutes?(): readonly Route[]
  /** Absent or undefined: the routes' paths mean what their types say. */
  matchers?(cluster: ClusterView): readonly PathMatcher[] | undefined
  certificateHosts?(): HostPattern[]
  /** Absent where another object ends TLS. */
  tlsGap?(route: Route, cluster: ClusterView): TlsGap | undefined
  /** Why the routes face the internet, if they do. */
  exposed?(cluster: ClusterView): Exposed | undefined
  /** The Service port that a backend reaches. Absent: the one with that number or name. */
  portOf?(service: Service, port: PortRef): ServicePort | undefined
  /** What happens to their requests on the way. Rules ask `hopsOf`, which remembers it. */
  hops?(cluster: ClusterView): RouteHops
  /** What a backend port that the Service lacks leads to, as a clause. */
  missingPortEffect?(cluster: ClusterView): string | undefined
  /** The whole diagnosis, for a kind whose backends do not name a port of the Service. */
  missingPort?(service: Service, port: PortRef): MissingPort
}

export function asSeenIn(set: RouteSet, cluster: ClusterView): RouteSet {
  return set.inCluster?.(cluster) ?? set
}
