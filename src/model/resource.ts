export type StringMap = ReadonlyMap<string, string>

export interface Metadata {
  /** Empty for a cluster-scoped object. */
  readonly namespace: string
  readonly name: string
  /** `namespace/name`, or the bare name of a cluster-scoped object. */
  readonly key: string
  readonly uid: string | undefined
  /** Milliseconds since the epoch; 0 where a manifest gives none. */
  readonly createdAt: number
  readonly terminating: boolean
  readonly finalizers: readonly string[]
  readonly labels: StringMap
  readonly annotations: StringMap
}

/** One item of `status.loadBalancer.ingress`. It may be empty. */
export interface Address {
  readonly ip: string | undefined
  readonly hostname: string | undefined
  /** Its `ipMode` makes pods go through the load balancer, where kube-proxy would take a short cut. */
  readonly isProxied?: true
}

/** A small immutable record of a Kubernetes object. It holds only the fields that rules read. */
export interface Resource extends Metadata {
  readonly kind: string
  /** Set by every custom resource, because API groups reuse kind names. Built-in kinds leave it out. */
  readonly apiGroup?: string
}

/** Why an API server would not take a manifest. */
export interface Refusal {
  readonly field: string
  /** Follows the field's name. */
  readonly problem: string
  readonly fix: string
}

/** A variable such as `${DOMAIN}` in a field of a manifest. */
export interface VariableUse {
  readonly name: string
  /** As written. */
  readonly text: string
  readonly field: string
}

/** An object of a kind that is reviewed. */
export interface Reviewed extends Resource {
  readonly spec: unknown
  /** The manifest's `spec`. It is kept only while a custom rule reads it. */
  readonly wholeSpec?: Readonly<Record<string, unknown>>
  /** The addresses in its status. */
  readonly addresses: readonly Address[]
  /** Only an object that was read from a file can have any. */
  readonly refusals?: readonly Refusal[]
  readonly variables?: readonly VariableUse[]
}

export function keyOf(namespace: string, name: string): string {
  // `join` makes one flat string, which is smaller to keep than a concatenation.
  return namespace ? [namespace, name].join('/') : name
}

/** The `id` of its kind. */
export function kindIdOf({ kind, apiGroup }: Pick<Resource, 'kind' | 'apiGroup'>): string {
  return apiGroup === undefined ? kind : `${kind}.${apiGroup}`
}

export function identityFor(kindId: string, key: string): string {
  return [kindId, key].join(' ')
}

/** Tells apart objects of all kinds. Fingerprints and Event names are hashes of it, so it must not change. */
export function identityOf(resource: Resource): string {
  return identityFor(kindIdOf(resource), resource.key)
}
