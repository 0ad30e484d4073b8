import type { z } from 'zod'
import type { AnnotationTable } from './annotation-table.js'
import type { Application, BalancerPort, KeyPair, PodPort } from './hops.js'
import type { Indexer } from './indexes.js'
import type { Diagnosis, Release } from './installation.js'
import type { ResourceKind } from './kind.js'
import type { OwnRouting } from './own-routing.js'
import type { CommandLine, Container, Service, ServicePort, Workload } from './records.js'
import type { Resource, Reviewed } from './resource.js'
import type { Exposed, Front, HostPattern } from './route.js'
import type { Rule, RuleExtension } from './rule.js'
import type { ClusterView } from './view.js'

/** Who builds a Service's load balancer. */
export interface ServiceOwner {
  /** The id of the plugin, where that decides how a Service asks for an address. */
  readonly id?: string
  readonly title: string
  readonly why: string
  /** The cluster shows that it exists, as a cloud's Nodes do for the cloud's own provider. */
  readonly present: boolean
  /** Set where every candidate steps aside. */
  readonly nobody?: Diagnosis | undefined
  /** `unknown`: that rests on a network outside the cluster. */
  readonly exposed?: Exposed | 'unknown' | undefined
  /** Where it is not `exposed`: whether something that cannot be seen may make it so. */
  mayBePublic?(): boolean
  balancerPort?(port: ServicePort): BalancerPort | undefined
}

export interface Fact<Value> {
  readonly value: Value
  /** False where it is only likely. */
  readonly certain: boolean
}

/** What custom rules are told about an object. Undefined is unknown. */
export interface Facts {
  readonly controller: Fact<string> | undefined
  readonly internetFacing: Fact<boolean> | undefined
}

/** How to recognise the workloads that run a plugin's program. Only their arguments and variables are kept. */
export interface WorkloadReader {
  runsIn(container: Container): boolean
  /** Its release by its image, where the usual reading of the tag is wrong. */
  releaseIn?(container: Container): Release | undefined
  /** Its chart puts another product's version in `app.kubernetes.io/version`. */
  readonly versionLabelMisleads?: true
  /** The ConfigMaps, as `namespace/name`, that its rules read for this workload. No others are watched by name. */
  configMapsOf?(workload: Workload): Iterable<string>
  /** For tenants' programs, whose other arguments and variables may be secret: the part that rules read. */
  keep?(commandLine: CommandLine, container: Container): CommandLine
}

/** Some objects of a kind that is not watched as a whole. */
export interface LabelWatch {
  readonly kind: ResourceKind
  readonly labelSelector: string
  readonly metadataOnly?: true
}

/** A section of the policy's `controllerDefaults`: flags that no object shows. Plugins may share one. */
export interface PolicySettings {
  readonly key: string
  readonly description: string
  readonly schema: z.ZodType<object>
}

/** Rules that belong together, with all that they need. */
export interface Plugin {
  readonly id: string
  readonly title: string
  /** The plugin on whose page of the reference its rules stand. Absent: they have a page of their own. */
  readonly listedUnder?: string
  readonly rules: readonly Rule[]
  readonly extensions?: readonly RuleExtension[]
  readonly kinds?: readonly ResourceKind[]
  /** Further kinds that its `controls` read. The webhook never watches them. */
  readonly settingsKinds?: readonly ResourceKind[]
  /** The ids of kinds whose records keep their `wholeSpec`, whatever the rules read. */
  readonly readsSpecOf?: readonly string[]
  readonly ownRouting?: OwnRouting
  readonly watches?: readonly LabelWatch[]
  readonly indexes?: readonly Indexer[]
  readonly installation?: WorkloadReader
  readonly settings?: PolicySettings
  readonly annotations?: readonly AnnotationTable[]
  /** The prefixes of all annotations that its rules read. A reservation keeps only annotations under some plugin's. */
  readonly annotationPrefixes?: readonly string[]
  /** Who builds this Service's load balancer, if the plugin knows. */
  serviceOwner?(service: Service, cluster: ClusterView): ServiceOwner | undefined
  /** What the program behind a pod's port needs, if the plugin knows it. */
  applicationAt?(port: PodPort, cluster: ClusterView): Application | undefined
  /** The Secrets that it writes for an object, each with the names of its certificate, if those can be told. */
  orderedSecrets?(object: Resource): ReadonlyMap<string, readonly string[]>
  /** For an object of one of its kinds. */
  factsOf?(object: Reviewed, cluster: ClusterView): Facts | undefined
  /** For an object of its own that has listeners. */
  frontOf?(object: Reviewed, cluster: ClusterView): Front | undefined
  /** The TLS Secrets that an object of one of its kinds serves, apart from the object's routes. */
  keyPairs?(object: Reviewed, cluster: ClusterView): readonly KeyPair[]
  /** Its objects that an edit of this one can break, beside those that the edited kind knows of. */
  dependents?(object: Reviewed, cluster: ClusterView): readonly Reviewed[]
  /** The names that it publishes for an object, apart from the object's routes. */
  publishedHosts?(object: Reviewed): HostPattern[]
}
