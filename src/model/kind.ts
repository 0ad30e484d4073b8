import type { Catalogue } from './catalogue.js'
import type { Balancer, BoundIngress, Controller } from './controller.js'
import type { Manifest } from './manifest.js'
import type {
  ClassParameters,
  ConfigMap,
  Event,
  Ingress,
  IngressClass,
  Namespace,
  Node,
  Pod,
  Secret,
  Service,
  Settings,
  Workload,
  Mutation,
} from './records.js'
import { kindIdOf, type Refusal, type Resource, type Reviewed } from './resource.js'
import type { RouteSet } from './route.js'
import type { SpecShape } from './shape.js'
import type { ClusterView } from './view.js'

/** What a rule's hook receives, by the name of the hook. A new reviewed kind adds a member from its own file. */
export interface Subjects {
  ingress: BoundIngress
  service: Service
}

/** The same for the sources of an index, which see every kind. */
export interface Indexables extends Subjects {
  ingressClass: IngressClass
  classParameters: ClassParameters
  workload: Workload
  pod: Pod
  node: Node
  configMap: ConfigMap
  secret: Secret
  namespace: Namespace
  event: Event
  settings: Settings
}

export type Subject = Subjects[keyof Subjects]
export type Hook = keyof Indexables
export type Indexed = Indexables[Hook]

/** What a kind may ask the store while an object is on its way in. */
export interface KindContext {
  readonly catalogue: Catalogue
  bind(ingress: Ingress): BoundIngress
  ingressClasses(): Iterable<IngressClass>
}

/** How all objects of a kind are listed and watched. */
export interface KindWatch {
  /**
   * `required`: without it no verdict is right, so the webhook is not ready. Any other kind is merely unknown while it
   * is absent or forbidden; `doctor` fails for an `expected` one, and warns for an `optional` one.
   */
  readonly need: 'required' | 'expected' | 'optional'
  readonly metadataOnly?: true
}

/** A kind in one API group that the store can hold. */
export interface ResourceKind<R extends Resource = Resource, H extends Hook = Hook> {
  /** What `kindIdOf` gives for its records: `Service`, or `Route.example.com` for a custom resource. */
  readonly id: string
  readonly kind: string
  /** Empty for the core group. */
  readonly group: string
  /** The preferred version. */
  readonly version: string
  /** Tried in order where a cluster does not serve the preferred one. `decode` must read them all. */
  readonly otherVersions?: readonly string[]
  readonly plural: string
  readonly hook: H
  /** Its bare name means another product's kind, so users and reports name it with its group. */
  readonly isAlwaysQualified?: true
  /** Absent: only the objects that a plugin or a command asks for are read. */
  readonly watch?: KindWatch
  /** Dumps usually leave it out, so a state knows it only if it holds an object of this kind, or of its API group. */
  readonly knownInStateBy?: 'kind' | 'group'
  /** Throws a DecodeError. `namespace` is assumed where a namespaced object names none. */
  decode(raw: unknown, namespace: string): R
  /** What its schema refuses in a manifest that `decode` could read. */
  refusalsOf?(manifest: Readonly<Record<string, unknown>>, kind: string): readonly Refusal[]
  /** For a kind that holds secrets in its `spec`: the copy that may be kept for custom rules and in a reservation. */
  withoutSecrets?(spec: Readonly<Record<string, unknown>>): Readonly<Record<string, unknown>>
  /** What the store keeps of a record, if not all. */
  trim?(record: R, context: KindContext): R
  /** What hooks get. Only an Ingress is more than its record, so no other kind is indexed again when another changes. */
  subjectOf(record: R, context: KindContext): Indexables[H]
  /** For a reviewed kind that takes HTTP requests. Host ownership, guardrails and backend rules then cover it. */
  routesOf?(subject: Indexables[H]): RouteSet
  /** The objects whose traffic needs this one. Its deletion can then get a warning. Only a class may walk `all`. */
  usersOf?(record: R, cluster: ClusterView, all: Iterable<Resource>): readonly Reviewed[]
}

/** An object on its way to the API server. */
export interface Write<R> {
  readonly stored: R | undefined
  readonly mutation: Mutation
}

/** A namespaced kind whose creates and updates are reviewed. */
export interface ReviewedKind<
  R extends Reviewed = Reviewed,
  H extends keyof Subjects = keyof Subjects,
> extends ResourceKind<R, H> {
  readonly watch: KindWatch
  /** As kubectl takes them. */
  readonly shortNames: readonly string[]
  /** Whether, by default, an enforcing installation refuses writes while no replica answers. */
  readonly failsClosed: boolean
  /** What the API server does to a manifest before a validating webhook sees it. */
  withServerDefaults?(object: R, write: Write<R>, context: KindContext): R
  /** The same for a manifest that stands for a stored object. */
  asStored?(object: R, context: KindContext): R
  /** For a kind that one controller serves. Of the controllers' rules, only that controller's then run. */
  servingOf?(subject: Indexables[H]): Serving
  /** The objects that are checked again when this one changes or goes. Only an update has a version that is `replaced`. */
  dependents?(object: R, cluster: ClusterView, replaced: R | undefined): readonly Reviewed[]
  /** Absent: custom rules may name any field of its spec, and get no defaults. */
  readonly specShape?: SpecShape<R>
  /** A valid manifest for the dry run of `doctor`. */
  probe(key: string, annotations: Readonly<Record<string, string>>): Manifest
  /** The rules deny the probe, whatever the cluster holds. */
  readonly probeIsFaulty?: true
}

/** Who serves an object. */
export interface Serving {
  readonly controller: Controller
  /** False where another controller, or none, may be the real one. Nothing is then denied on its behaviour. */
  readonly certain: boolean
  readonly balancer: Balancer
}

/** For a manifest that no API server has seen. */
export function decodeUnchecked(
  type: ResourceKind,
  manifest: Readonly<Record<string, unknown>>,
  namespace: string,
): Resource {
  const resource = type.decode(manifest, namespace)
  const refusals = type.refusalsOf?.(manifest, type.kind)
  return refusals?.length ? Object.assign({ refusals }, resource) : resource
}

export function isReviewedKind(kind: ResourceKind): kind is ReviewedKind {
  return 'probe' in kind
}

export function isKind<R extends Resource>(resource: Resource | undefined, kind: ResourceKind<R>): resource is R {
  return resource !== undefined && kindIdOf(resource) === kind.id
}

export function isBound(indexed: Indexed): indexed is BoundIngress {
  return 'ingress' in indexed
}

/** An Ingress once for each controller that takes it. Any other object is its only subject. */
export function eachSubject<S extends Indexed>(subject: S): readonly (S | BoundIngress)[] {
  return isBound(subject) && subject.alsoBound ? [subject, ...subject.alsoBound] : [subject]
}

export function resourceOf(indexed: Indexed): Resource {
  return isBound(indexed) ? indexed.ingress : indexed
}

export function reviewedOf(subject: Subject): Reviewed {
  return isBound(subject) ? subject.ingress : subject
}

/** As policies, reports and metrics name it. */
export function nameOfKind({ id, kind, isAlwaysQualified }: ResourceKind): string {
  return isAlwaysQualified ? id : kind
}

export function versionsOf({ version, otherVersions = [] }: ResourceKind): string[] {
  return [version, ...otherVersions]
}

export function apiVersionOf({ group, version }: Pick<ResourceKind, 'group' | 'version'>): string {
  return group ? `${group}/${version}` : version
}

/** `Ingresses`: the plural, in the case of the kind. */
export function pluralNameOf({ kind, plural, group, isAlwaysQualified }: ResourceKind): string {
  const name = plural.replace(/./g, (letter, at: number) =>
    kind[at] === letter.toUpperCase() ? letter.toUpperCase() : letter,
  )
  return isAlwaysQualified ? `${name}.${group}` : name
}
