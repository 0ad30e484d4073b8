import type { Release } from './installation.js'
import { kindIdOf, type Resource, type Reviewed, type StringMap } from './resource.js'

/** The records of Kubernetes' own kinds. A plugin's kind keeps its record in its own folder. */

export const CLASS_ANNOTATION = 'kubernetes.io/ingress.class'

/** A port by number or by name. */
export type PortRef = number | string
export type PathType = 'Exact' | 'Prefix' | 'ImplementationSpecific'

export interface ServiceBackend {
  readonly type: 'service'
  /** Absent: the namespace of the object that names it. */
  readonly namespace?: string
  readonly name: string
  readonly port: PortRef
  readonly field: string
}

export interface ResourceBackend {
  readonly type: 'resource'
  readonly kind: string
  readonly name: string
  readonly field: string
}

export type Backend = ServiceBackend | ResourceBackend

export interface IngressPath {
  /** Empty where the rule names no host. */
  readonly host: string
  /** Empty where the path is omitted. */
  readonly path: string
  readonly pathType: PathType
  readonly backend: Backend
  readonly field: string
}

export interface IngressRule {
  readonly host: string
  readonly hasHttp: boolean
  readonly paths: readonly IngressPath[]
  readonly field: string
}

export interface IngressTls {
  readonly hosts: readonly string[]
  readonly secretName: string | undefined
  readonly field: string
}

export interface Ingress extends Reviewed {
  readonly kind: 'Ingress'
  readonly spec: {
    readonly className: string | undefined
    readonly defaultBackend: Backend | undefined
    readonly rules: readonly IngressRule[]
    readonly tls: readonly IngressTls[]
  }
  /** The paths of all rules, in order. */
  readonly paths: readonly IngressPath[]
  /** The API server, not the author, wrote `spec.className`. */
  readonly classDefaulted: boolean
  /** The object that an operator made it from, as `Kind name`. */
  readonly owner?: string | undefined
}

export type Protocol = 'TCP' | 'UDP' | 'SCTP'

export interface ServicePort {
  readonly name: string | undefined
  readonly protocol: Protocol
  readonly port: number
  readonly targetPort: PortRef
  readonly nodePort: number | undefined
  readonly appProtocol: string | undefined
  readonly field: string
}

export interface Service extends Reviewed {
  readonly kind: 'Service'
  readonly spec: {
    readonly type: 'ClusterIP' | 'NodePort' | 'LoadBalancer' | 'ExternalName'
    readonly ports: readonly ServicePort[]
    readonly selector: StringMap
    readonly clusterIP: string | undefined
    readonly externalName: string | undefined
    readonly externalIPs: readonly string[]
    readonly externalTrafficPolicy: 'Cluster' | 'Local'
    readonly healthCheckNodePort: number | undefined
    readonly ipFamilies: readonly string[]
    readonly sessionAffinity: 'None' | 'ClientIP'
    readonly allocateLoadBalancerNodePorts: boolean
    readonly loadBalancerClass: string | undefined
    readonly loadBalancerIP: string | undefined
    readonly loadBalancerSourceRanges: readonly string[]
  }
  /** A mutating webhook may yet give a new manifest a `loadBalancerClass`. */
  readonly mutation: Mutation
}

/** Whether mutating webhooks are still to come. `if-visible`: only those of controllers that the state shows. */
export type Mutation = 'done' | 'if-visible' | 'possible'

export interface IngressClass extends Resource {
  readonly kind: 'IngressClass'
  readonly controller: string
  readonly isDefault: boolean
  readonly parameters:
    { readonly apiGroup: string; readonly kind: string; readonly name: string; readonly scope: string } | undefined
}

/** An object that an IngressClass names in `spec.parameters`. The controller that owns the kind reads `spec`. */
export interface ClassParameters extends Resource {
  readonly spec: unknown
}

export interface ContainerPort {
  readonly name: string | undefined
  readonly port: number
  readonly protocol: Protocol
  readonly hostPort: number | undefined
}

export interface Probe {
  readonly port: PortRef
  readonly scheme: 'HTTP' | 'HTTPS' | 'GRPC' | 'TCP'
  /** Set for HTTP and HTTPS. */
  readonly path: string | undefined
  /** It sends headers of its own, such as a host or a password. */
  readonly hasHeaders: boolean
  /** An HTTP readiness probe of the pod's own address, with no header but Host. A load balancer may copy such a one. */
  readonly isPlainReadiness?: boolean
}

/** How a container was started. Kept only for containers that a plugin recognises as its own. */
export interface CommandLine {
  /** `command`, then `args`. */
  readonly args: readonly string[]
  /** A value from a Secret, a ConfigMap or the running Pod is `undefined`: set, but not visible. */
  readonly env: ReadonlyMap<string, string | undefined>
  /** For the variables that come from one key of a ConfigMap. */
  readonly envFromKeys: ReadonlyMap<string, { readonly configMap: string; readonly key: string }>
  /** More variables come from `envFrom`. */
  readonly hasEnvFrom: boolean
  readonly envFromConfigMaps: readonly string[]
  /** By path: the ConfigMap that is mounted there, if it is one. */
  readonly mounts: ReadonlyMap<string, string | undefined>
}

/** A port that a container is told to open. */
export interface Socket {
  readonly port: number
  readonly isLoopback: boolean
  /** The name of the flag or variable. */
  readonly by: string
}

export interface Listening {
  /** The variable that turns on TLS for its HTTP server. */
  readonly tlsBy: string | undefined
  readonly sockets: readonly Socket[]
  /** Every number in its arguments and variables that may be a port. Never print these. */
  readonly mentioned: readonly number[]
}

export interface Container {
  readonly name: string
  readonly image: string
  readonly ports: readonly ContainerPort[]
  /** Readiness first, then liveness and start-up. */
  readonly probes: readonly Probe[]
  readonly listening?: Listening | undefined
  readonly commandLine: CommandLine | undefined
  /** The plugins that recognise it, once it is stored. */
  readonly runs?: readonly { readonly id: string; readonly release: Release | undefined }[]
}

export type WorkloadKind = 'Deployment' | 'StatefulSet' | 'DaemonSet'

export interface Workload extends Resource {
  readonly kind: WorkloadKind
  readonly podLabels: StringMap
  readonly schedulerName: string | undefined
  readonly hostNetwork: boolean
  /** It is scaled to zero. */
  readonly isIdle: boolean
  readonly serviceAccount: string
  /** Containers and native sidecars. */
  readonly containers: readonly Container[]
  /** Unknown where the object has no status. */
  readonly availablePods: number | undefined
}

export interface Pod extends Resource {
  readonly kind: 'Pod'
  readonly nodeName: string | undefined
}

export interface Node extends Resource {
  readonly kind: 'Node'
  readonly providerId: string | undefined
  readonly hasExternalIp: boolean
}

export interface ConfigMap extends Resource {
  readonly kind: 'ConfigMap'
  readonly data: StringMap
}

/** It holds no value of the Secret. */
export interface Secret extends Resource {
  readonly kind: 'Secret'
  readonly isOfTlsType: boolean
  /** The keys whose value is not empty. */
  readonly filledKeys: readonly string[]
  /** An operator fills it from another Secret. */
  readonly isCopy: boolean
  /** The first certificate in `tls.crt`, if that can be read. The names are in lower case. */
  readonly leaf: { readonly names: readonly string[]; readonly notAfter: number } | undefined
  /** Why `tls.crt` and `tls.key` are surely no pair, as a clause. */
  readonly flaw: string | undefined
}

export interface Namespace extends Resource {
  readonly kind: 'Namespace'
}

/** Read by `explain` alone. */
export interface Event extends Resource {
  readonly kind: 'Event'
  readonly about: { readonly kind: string; readonly key: string; readonly uid: string | undefined }
  readonly reason: string
  readonly message: string
  readonly isWarning: boolean
  readonly lastSeenAt: number
}

export function isIngress(resource: Resource | undefined): resource is Ingress {
  return resource?.kind === 'Ingress' && resource.apiGroup === undefined
}

export function isService(resource: Resource | undefined): resource is Service {
  return resource?.kind === 'Service' && resource.apiGroup === undefined
}

export function isWorkload(resource: Resource): resource is Workload {
  return ['Deployment', 'StatefulSet', 'DaemonSet'].includes(kindIdOf(resource))
}

/** An object that configures a proxy, and that only the commands read. */
export interface Settings extends Resource {
  /** The manifest without its type, metadata and status. It may hold secrets and snippets. */
  readonly content: Readonly<Record<string, unknown>>
}
