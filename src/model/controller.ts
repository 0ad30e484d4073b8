import type { Features } from './features.js'
import type { Severity, Winner } from './finding.js'
import type { Listener, Proxy } from './hops.js'
import type { AddressSource, BindingFlags, Diagnosis, Installation } from './installation.js'
import type { Plugin, WorkloadReader } from './plugin.js'
import type { Backend, ClassParameters, Ingress, IngressClass, ServiceBackend } from './records.js'
import type { HttpRequest, RequestMatches } from './request.js'
import type { Exposed, HostPattern, Need, PathMatcher, Route } from './route.js'
import type { ClusterView } from './view.js'

/** Which controller an Ingress belongs to, and how that is known. */
export interface ClassBinding {
  readonly controller: Controller
  /** Empty for an Ingress without a class. */
  readonly className: string
  readonly via: 'field' | 'annotation' | 'default' | 'none'
  /** Absent where the controller was inferred. */
  readonly ingressClass: IngressClass | undefined
  /** `unseen`: the class names parameters that are missing or cannot be read. */
  readonly params: ClassParameters | 'unseen' | undefined
  /** False where another controller, or none, may be the real one. Nothing is then denied on its behaviour. */
  readonly certain: boolean
  /** What the policy says under the key of the controller's `settings`. */
  readonly settings?: object | undefined
  /** From the controller's `bindingFlags`. */
  readonly flags?: BindingFlags | undefined
  /** What tells the controller: the policy, `spec.controller`, a workload's flags, or a guess from names. */
  readonly knownBy: 'policy' | 'class' | 'workload' | 'names' | undefined
}

export interface BoundIngress extends ClassBinding {
  readonly ingress: Ingress
  /** Where its field and its annotations name different classes, further controllers take it too. */
  readonly alsoBound?: readonly BoundIngress[] | undefined
}

/** A class as an Ingress names it. */
export type NamedClass = Pick<ClassBinding, 'className' | 'via' | 'ingressClass'>

/** The routing table that an Ingress ends up in. Routes of different balancers never meet. */
export interface Balancer {
  readonly id: string
  /** For messages: `class public`, `group shared`. */
  readonly label: string
  /** Other Ingresses can join it. */
  readonly shared: boolean
}

/** Something that only one object can have on a balancer: a path, a whole host. */
export interface RouteClaim {
  /** Claims that may clash have equal keys. */
  readonly key: string
  readonly owner: BoundIngress
  readonly host: string
  /** Absent where a whole host is claimed. */
  readonly path: string | undefined
  readonly backend: Backend | undefined
  readonly field: string
}

/** What a controller does with two claims of one key. */
export interface Clash {
  /** A takeover draws traffic off another namespace's route by a means that the controller offers. */
  readonly type: 'duplicate' | 'takeover'
  readonly severity: Severity
  readonly winner: Winner
  /** What will happen, as a sentence. */
  readonly outcome: string
  /** Replaces the general advice. */
  readonly fix?: string
}

/** Whether a controller serves an Ingress over HTTPS by a means of its own, or else how to make it. */
export type TlsSupport = 'served' | { readonly instead: string }

/** How a controller knows the Ingresses that are its own. */
export interface ClassMatching {
  /** Whether an IngressClass with this `spec.controller` is its own. */
  ownsClass(specController: string): boolean
  /** The names that its class usually has. With its annotation prefixes, they stand in for an absent IngressClass. */
  readonly usualClassNames: readonly string[]
  /** Whether another product with its class name and prefix is meant. Asked only where no class or workload tells. */
  isNamesake?(ingresses: readonly Ingress[], clouds: readonly string[]): boolean
  /** Which it follows when `ingressClassName` and the class annotation differ. */
  readonly follows: 'field' | 'annotation'
  /** Whether it serves an Ingress with this class annotation under stock flags. Absent: any name of its classes. */
  takesClassAnnotation?(value: string): boolean
  /** A class annotation of its own. */
  readonly classAnnotation?: string
  /** It serves a stored Ingress without a class while its own class is the default. */
  readonly looksUpDefaultClass?: true
  /** It compares the class's name with a flag, and needs no IngressClass object. */
  readonly needsNoIngressClass?: true
  /** Whether an installation of it serves Ingresses that have no class. Absent: never. */
  takesClassless?(cluster: ClusterView): boolean
  /** With stock flags it does. Such an Ingress is then bound to it, uncertainly, if no other class could take it. */
  readonly adoptsClassless?: true
  /**
   * The platform whose control plane runs it. It then reads the class annotation alone, takes no class but its usual
   * ones, and on that platform serves Ingresses without a class.
   */
  readonly builtInto?: string
  /** One installation serves every class that has its controller string, so two classes can be one routing table. */
  readonly mergesClasses?: true
  /**
   * The id of a controller whose classes and annotations it imitates. It is known by its workload alone, and takes such
   * a class only where no installation of the original may serve it.
   */
  readonly standsInFor?: string
}

/** What a controller does with the routes of many Ingresses. */
export interface Routing {
  /** Absent: one balancer per class. */
  balancer?(bound: BoundIngress): Balancer
  claims(bound: BoundIngress): Iterable<RouteClaim>
  /** How many routes it makes of an Ingress, where annotations multiply the paths. */
  countRoutes?(bound: BoundIngress): number
  /** `theirs` is another Ingress's claim, or an earlier one of the same Ingress. Undefined where both work. */
  clash(mine: RouteClaim, theirs: RouteClaim, cluster: ClusterView): Clash | undefined
  /** The annotations that decide whether two claims of one key clash. A change in one makes the claims new. */
  readonly clashSettings?: RegExp
  /** What an Ingress sets for its whole load balancer, each item as text. The other members lose what only it sets. */
  groupSettings?(bound: BoundIngress): readonly string[]
  /** Its Ingresses can conflict across hosts, so simultaneous ones are judged together whatever their hosts. */
  readonly conflictsAcrossHosts?: true
  /** An ImplementationSpecific path without a wildcard matches one URL, and no rule of its own says so for all paths. */
  readonly takesPathsLiterally?: true
  /** The controller id in the names of its locks, where an earlier release took its Ingresses for another's. */
  readonly lockedAs?: string
  /** How it reads the paths of one Ingress, for the policy's `paths`. Absent: as the Ingress API says. */
  matchers?(bound: BoundIngress, cluster: ClusterView): readonly PathMatcher[]
  /** What a route's annotations ask of a request, for `diff` to try. */
  needs?(bound: BoundIngress, route: Route): readonly Need[]
  /** The ports of its load balancer, for the same. Absent: those of the Services in front of it. */
  endpoints?(bound: BoundIngress): readonly Pick<HttpRequest, 'scheme' | 'port'>[]
  /** Who gets a request, among all the Ingresses of one load balancer. Only `explain` asks, so it may walk them. */
  matchRequest(request: HttpRequest, ingresses: readonly BoundIngress[], cluster: ClusterView): RequestMatches
}

export type ConfigMaps = Pick<ClusterView, 'configMap'>

/** How to recognise a controller's workload, and what its flags mean. */
export interface InstallationReader extends WorkloadReader {
  /**
   * Whether an installation's flags name this very class, which is then the controller's whatever its `spec.controller`.
   * Undefined where the flags cannot be seen. Only a change in a ConfigMap of its `envFrom` binds Ingresses again.
   */
  namesClass?(installation: Installation, named: NamedClass, configMaps: ConfigMaps): boolean | undefined
  /** What the installations that may serve a class agree on. There may be none. A change binds Ingresses again. */
  bindingFlags?(
    installations: readonly Installation[],
    named: NamedClass,
    configMaps: ConfigMaps,
  ): BindingFlags | undefined
  /** The name of a ConfigMap that `bindingFlags` reads. A change in one of that name binds Ingresses again. */
  readonly bindingConfigMap?: string
  /** The id of a controller whose classes this installation may serve too, by settings that cannot be seen. */
  mayStandInFor?(installation: Installation): string | undefined
  /** Its flags make it take Ingresses without a class, though a stock installation does not. */
  adoptsClassless?(installation: Installation): boolean
  /** Whether a managed service, not a workload in the cluster, serves this class. */
  runsOutOfSight?(binding: ClassBinding): boolean
  /** Whether an installation's flags take this class. Undefined where that cannot be seen. */
  servesClass(installation: Installation, binding: ClassBinding, cluster: ClusterView): boolean | undefined
  /** Why an installation's namespace or label filters surely leave this Ingress out, if they do. */
  excludes(installation: Installation, ingress: Ingress, cluster: ClusterView): Diagnosis | undefined
  addressSource(installation: Installation, cluster: ClusterView): AddressSource
  /** The ports on which it takes clients' requests. Undefined where they cannot be seen. */
  listeners?(installation: Installation, cluster: ClusterView): readonly Listener[] | undefined
  /** A path that it answers with 200 on those ports too, for a request without a host. */
  readonly healthPath?: string
  /** Other pods than its own carry the requests, so its workload says nothing about the way in or out. */
  readonly carriesNoTraffic?: true
}

/** How a controller gets from a backend to a Service port, where it differs from the Ingress API. */
export interface BackendMatching {
  /** The Services behind one backend of the spec. Absent: the one that it names. */
  servicesBehind?(bound: BoundIngress, backend: Backend): readonly ServiceBackend[]
  /** A Service's port without a name stands for any number in the Ingress. */
  readonly matchesUnnamedPort?: true
  /** A backend's port may also be a Service port's `targetPort`, by number or name. */
  readonly matchesTargetPort?: true
  /** For an ExternalName Service it dials the number in the Ingress, so the Service needs no ports. */
  readonly dialsExternalNamePort?: true
  /** What a backend port that the Service lacks leads to, as a clause. Absent: the route has no endpoints. */
  missingPortEffect?(bound: BoundIngress, cluster: ClusterView): string
}

/** What the policy's guardrails ask about an Ingress. */
export interface HostExposure {
  /** The names that its annotations add to those of the rules. */
  extraHosts?(ingress: Ingress, flags: BindingFlags | undefined): HostPattern[]
  /** The paths that its annotations add to those of the rules. */
  extraRoutes?(bound: BoundIngress): Route[]
  /** The named group of Ingresses that this one joins. */
  groupOf?(bound: BoundIngress): { readonly name: string; readonly field: string } | undefined
  /** Why the Ingress itself makes or joins a public load balancer, if it does. */
  exposed?(bound: BoundIngress, cluster: ClusterView): Exposed | undefined
  /** For one that is not `exposed`: whether something that cannot be seen may make it so. */
  mayBePublic?(bound: BoundIngress): boolean
  /** For the host of one rule, which may be empty. Undefined where the usual reading of `spec.tls` decides. */
  tls?(bound: BoundIngress, cluster: ClusterView, host: string): TlsSupport | undefined
  /** The stock key of an annotation that its installation reads, or may read, under another prefix. */
  stockKey?(key: string, bound: BoundIngress, cluster: ClusterView): string | undefined
  /** A `tls` entry without hosts gives no host a certificate. */
  readonly needsTlsHosts?: true
  /** Beside rules, a `defaultBackend` serves only the hosts of those rules. */
  readonly defaultBackendStaysOnItsHosts?: true
}

/** What `explain` needs to say why an Ingress has no address. */
export interface Diagnostics {
  /** Why it discards this Ingress, if it does. */
  refusal?(bound: BoundIngress, cluster: ClusterView): Diagnosis | undefined
  /** One fault anywhere on a load balancer keeps the address from every Ingress on it. */
  readonly failsAsWhole?: true
  /** The reasons of the Events with which it refuses an Ingress. */
  readonly refusalEvents?: readonly string[]
  /** The reasons of the Events that say that its provider is not ready. */
  readonly providerEvents?: readonly string[]
}

/** A plugin that serves Ingresses. */
export interface Controller extends Plugin {
  readonly annotationPrefixes: readonly string[]
  /** Its names for what other controllers do too. */
  readonly features?: Features
  readonly classes: ClassMatching
  readonly routing: Routing
  readonly installation?: InstallationReader
  readonly proxy?: Proxy<BoundIngress>
  readonly backends?: BackendMatching
  readonly exposure?: HostExposure
  readonly diagnostics?: Diagnostics
}

export function isController(plugin: Plugin): plugin is Controller {
  return 'routing' in plugin
}
