import type { Arrival, Controls } from './controls.js'
import type { Installation } from './installation.js'
import type { Container, PortRef, Service, ServiceBackend, ServicePort, Workload } from './records.js'
import type { HttpRequest } from './request.js'
import type { Route } from './route.js'
import type { ClusterView } from './view.js'

/**
 * The path of a request, from the name to the pod:
 *
 *     load balancer → listener → certificate → match → redirect or rewrite → Service → pod port → health check
 *
 * Each hop says what it sends or expects. Undefined always means that this cannot be told, and no rule then speaks.
 */

/** How a hop comes to be as it is. */
export interface Reason {
  /** A clause without a full stop, such as `backend-protocol is not set`. */
  readonly because: string
  /** Where the reviewed object says so, or would. */
  readonly field: string
}

/** What a Service's load balancer does with the connections to one of its ports. */
export interface BalancerPort {
  /** `passes`: whatever the client speaks. Otherwise it ends TLS, or speaks HTTP itself, and sends this on. */
  readonly sends: 'passes' | 'plain' | 'tls'
  /** Clients speak TLS to it. */
  readonly endsTls: boolean
  /** It sets X-Forwarded-Proto, as only a balancer that reads HTTP can. */
  readonly setsForwardedProto: boolean
  readonly sendsProxyHeader: boolean | undefined
  /** A clause that names the settings. */
  readonly because: string
  /** Without a full stop. */
  readonly howToSendProxyHeader?: string | undefined
  /** The step that makes it encrypt what it sends on, without a full stop. */
  readonly howToSendTls?: string | undefined
  /** The id of a controller in front of which the owner's own rules report a PROXY header or plain text that is amiss. */
  readonly hasOwnRulesFor?: string | undefined
  readonly healthCheck?: HealthCheck | undefined
}

/** A port on which a controller's pods take clients' requests. */
export interface Listener {
  readonly port: number
  readonly tls: boolean
  readonly expectsProxyHeader: boolean | undefined
  /** It believes X-Forwarded-Proto from the hop before it. */
  readonly trustsForwardedProto: boolean | undefined
  /** Without a full stop. */
  readonly howToExpectProxyHeader?: string | undefined
  readonly howToTrustForwardedProto?: string | undefined
  /** It reads a PROXY header if there is one, and does without. `expectsProxyHeader` is then true. */
  readonly isProxyHeaderOptional?: boolean | undefined
  /** It takes a PROXY header that names port 443 to mean that the client spoke TLS. */
  readonly readsTlsFromProxyHeader?: boolean | undefined
  /** Routes may turn TLS on for themselves there, although `tls` is false. */
  readonly takesTlsToo?: boolean | undefined
}

/** One way into a controller that runs in the cluster: a port of a Service in front of its pods. */
export interface Entrance {
  readonly controller: { readonly id: string; readonly title: string }
  readonly installation: Installation
  readonly service: Service
  readonly port: ServicePort
  readonly balancer: BalancerPort | undefined
  readonly listener: Listener | undefined
}

/** What a host without a certificate of its own gets. */
export type FallbackCertificate =
  /** The controller's own, or one that the platform team gave it for all hosts. */
  | {
      readonly type: 'default'
      readonly isSelfSigned: boolean | undefined
      /** The setting that names it, or would, and the `namespace/name` that it holds. */
      readonly setBy?: string
      readonly secretKey?: string | undefined
    }
  /** The host is not served over TLS. */
  | { readonly type: 'none' }

/** What a client that asks for a host over TLS is shown. */
export type Certificate = Reason &
  (
    | {
        readonly type: 'secret'
        readonly namespace: string
        readonly name: string
        /** Another object of the host names it. */
        readonly isBorrowed?: boolean
        /** What happens while it is missing or unusable, as a clause. */
        readonly otherwise?: string
        /** The controller reads only Secrets of the type `kubernetes.io/tls`. */
        readonly needsTlsType?: true
        /** All Ingresses of the host share one certificate, and no rule of the controller's own compares theirs. */
        readonly isOnePerHost?: true
      }
    /** A cloud's, an ACME resolver's, or the pod's own under passthrough. */
    | {
        readonly type: 'elsewhere'
        /** What the object calls it there, such as an ARN. */
        readonly names?: readonly string[] | undefined
      }
    | FallbackCertificate
  )

/** A Secret that an annotation names, such as a password file. */
export interface SecretReference {
  readonly namespace: string
  readonly name: string
  /** The keys that it must have. */
  readonly keys: readonly string[]
  readonly field: string
  /** What happens while it is missing or lacks one, as a clause. */
  readonly otherwise: string
}

/** A TLS Secret of an object that has listeners, not routes. */
export interface KeyPair extends Omit<SecretReference, 'keys'> {
  /** The names that its certificate must cover. */
  readonly hosts: readonly string[]
}

/** An answer that the proxy gives in place of the backend's. */
export type Redirect = Reason & {
  /** Without a full stop. */
  readonly howToStop: string
} &
  /** `onPorts`: those of the listeners that do so. Absent: all plain ones. */
  (
    | { readonly type: 'to-https'; readonly onPorts?: readonly number[] }
    /** `from` is one exact path. Absent: every request of the route. `to` is a path or a URL, with `$host` and `$request_uri`. */
    | { readonly type: 'to-location'; readonly from?: string | undefined; readonly to: string }
    /** Requests for another name go to the route's host, with their path. */
    | { readonly type: 'from-host'; readonly host: string }
  )

/** What the proxy does to the path. */
export interface Rewrite extends Reason {
  /** The path that the backend gets for a request of this route. Undefined where that cannot be told. */
  apply(path: string, request?: HttpRequest): string | undefined
  /** It is for `diff`, and no rule judges it: a filter that is not understood may add to it, or it is plainly meant. */
  readonly isUnjudged?: boolean | undefined
  /** How to take this route's prefix off, and how to leave the path alone. Without a full stop. */
  readonly howToStrip?: string | undefined
  readonly howToKeep?: string | undefined
}

/** What the proxy speaks to a backend. */
export interface Upstream extends Reason {
  readonly tls: boolean
  /** HTTP/2, which gRPC needs. */
  readonly http2: boolean | undefined
  /** Nobody asked for TLS: the controller goes by the port's name or number. */
  readonly isGuessed?: boolean | undefined
  /** It is for `diff`, and no rule judges it: what cannot be seen may say otherwise. */
  readonly isUnjudged?: boolean | undefined
  /** It speaks nothing but gRPC. */
  readonly isGrpc?: boolean | undefined
  /** The controller's own rules report plain text to a TLS port, and gRPC over HTTP/1.1. */
  readonly hasOwnRules?: true
  /** The client's own TLS goes through to the pod. */
  readonly passthrough?: true
  /** It tells the backend by X-Forwarded-Proto that the client spoke TLS. Absent: it does. */
  readonly hidesClientTls?: true
  /** The Host header that the backend gets, if not the client's. */
  readonly host?: string | undefined
  /** The step that makes it send this Host header, without a full stop. Absent where it is not known which it sends. */
  howToSetHost?(host: string): string
  /** The step that makes it speak so, without a full stop. Undefined where it cannot. */
  howToSpeak(wanted: { readonly tls: boolean; readonly http2: boolean }): string | undefined
}

/** How a load balancer tests a backend. */
export interface HealthCheck extends Reason {
  readonly protocol: 'tcp' | 'http' | 'https' | 'grpc'
  /** In the pod. */
  readonly port: PortRef
  readonly path: string | undefined
  /** Nobody chose the path. */
  readonly isDefaultPath: boolean
  accepts(status: number): boolean
  /** The step that makes it ask for this path, without a full stop. */
  howToAsk(path: string): string
  /** The same for a port of the pods. */
  howToReach?(port: number): string
  /** Its Host header is an IP address, and cannot be set. */
  readonly sendsAddressAsHost?: true
  /** The plugin's own rules compare its protocol with the pods'. */
  readonly protocolHasOwnRules?: boolean
}

/** A backend, followed as far as it leads. */
export interface Link {
  readonly backend: ServiceBackend
  readonly service: Service | undefined
  readonly port: ServicePort | undefined
}

/** Where a Service port ends in one workload. */
export interface PodPort {
  readonly workload: Workload
  /** Absent where no container has the named port. */
  readonly number: number | undefined
  /** The container that declares or probes the port, or else the only one. */
  readonly container: Container | undefined
  readonly isDeclared: boolean
}

/** What a well-known application needs from the proxy before one of its ports, by its image, arguments and variables. */
export interface Application {
  readonly title: string
  /** `only`: it refuses plain text. `redirects`: it sends plain requests to HTTPS, whatever X-Forwarded-Proto says. */
  readonly tls?: {
    readonly mode: 'only' | 'redirects' | 'never'
    readonly because: string
    readonly howToChange?: string
  }
  /** `required`: it redirects to HTTPS unless X-Forwarded-Proto says so. `ignored`: its links say http whatever that says. */
  readonly forwarding?: {
    readonly mode: 'required' | 'ignored'
    readonly because: string
    readonly howToChange?: string | undefined
  }
  readonly grpcOnly?: true
  /** Set for a port that it does not open: the only one that it does. */
  readonly listensOnlyOn?: number
  /** The path under which it expects requests, and the one that it writes into its links. `/` where none is set. */
  readonly paths?: {
    readonly serves: string
    /** Undefined where its links are relative, and so work under any prefix. */
    readonly links: string | undefined
    /** First segments of its own paths, which a route may expose one by one: `api`. */
    readonly ownSegments: readonly string[]
    readonly because: string
    /** The step that moves it under this prefix, without a full stop. Undefined where it cannot be moved. */
    howToMove(prefix: string): string | undefined
  }
  /** What it answers to `GET /` without a login, and where it answers 200. */
  readonly health?: { readonly rootStatus: number; readonly path: string; readonly port?: number }
}

/** What is particular to one controller on that path. `Subject` is the object as its kind presents it. */
export interface Proxy<Subject> {
  /** It is a cloud's load balancer, so its connections come from no pod. */
  readonly isOutsideCluster?: true
  /** The empty host stands for a request that matches no name. */
  certificate?(subject: Subject, host: string, cluster: ClusterView): Certificate | undefined
  /** The other Secrets that it loads for the object. */
  secrets?(subject: Subject, cluster: ClusterView): readonly SecretReference[]
  redirects?(subject: Subject, route: Route, cluster: ClusterView): readonly Redirect[] | undefined
  /** A route that is passed on as it is has a rewrite too, whose `apply` changes nothing. */
  rewrite?(subject: Subject, route: Route, cluster: ClusterView): Rewrite | undefined
  upstream?(subject: Subject, link: Link, cluster: ClusterView): Upstream | undefined
  /** Absent where the controller relies on the pods' readiness. */
  healthCheck?(subject: Subject, link: Link, cluster: ClusterView): HealthCheck | undefined
  controls?(subject: Subject, route: Route, arrival: Arrival, cluster: ClusterView): Controls | undefined
}

/** The same for the routes of one object, whatever its kind. */
export interface RouteHops {
  /** The controller, as messages name it. */
  readonly proxyTitle: string
  /** The visible workloads that may carry its requests. Empty for a cloud's load balancer. */
  readonly installations: readonly Installation[]
  readonly isOutsideCluster?: boolean | undefined
  readonly entrances: readonly Entrance[]
  /** Those of the installations, with or without a Service in front. */
  listeners(): readonly Listener[]
  certificate(host: string): Certificate | undefined
  redirects(route: Route): readonly Redirect[] | undefined
  rewrite(route: Route): Rewrite | undefined
  upstream(link: Link): Upstream | undefined
  healthCheck(link: Link): HealthCheck | undefined
  controls?(route: Route, arrival: Arrival): Controls | undefined
}
