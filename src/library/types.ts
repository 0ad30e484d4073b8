// These declarations are shipped, so this file imports nothing.

/** YAML or JSON text, with the name that findings and errors give as its file. */
export interface NamedText {
  readonly file: string
  readonly text: string
}

/** YAML or JSON text of any number of documents, or one Kubernetes object or List as plain data. */
export type Source = string | NamedText | object

export type Manifests = Source | readonly Source[]

export interface AuditOptions {
  /** The policy file, as text or as data. */
  readonly policy?: Source | undefined
}

export interface ReviewOptions extends AuditOptions {
  /** The whole cluster: what is absent from it is missing. Without a state, what is absent is unknown. */
  readonly state?: Manifests | undefined
  /** The namespace of objects that name none. It is `default` by default. */
  readonly namespace?: string | undefined
}

export type Severity = 'deny' | 'warn' | 'info'

export interface ObjectReference {
  readonly kind: string
  /** Only for a custom resource. */
  readonly apiGroup?: string
  /** Empty for a kind that has none. */
  readonly namespace: string
  readonly name: string
}

/** An operation of RFC 6902. */
export type PatchOperation =
  | { readonly op: 'add' | 'replace'; readonly path: string; readonly value: unknown }
  | { readonly op: 'move'; readonly from: string; readonly path: string }
  | { readonly op: 'remove'; readonly path: string }

/** A change to the object's manifest that mends a finding. */
export interface Patch {
  readonly ops: readonly PatchOperation[]
  /** It is certainly what was meant, so `check --fix` applies it. */
  readonly safe: boolean
}

/** A finding as `--format json` prints it. */
export interface Finding {
  readonly rule: string
  readonly severity: Severity
  readonly object: ObjectReference
  readonly field: string
  readonly message: string
  readonly fix: string
  readonly patch?: Patch
  /** The same for one fault of one object in one target, whatever its file, line and message. */
  readonly fingerprint: string
  /** The cluster or environment that `check` found it in. Absent where the input names none. */
  readonly target?: string
  /** Both are null for an object that was given as data, or that is in the state. */
  readonly file: string | null
  readonly line: number | null
  /** Absent where `line` is null. */
  readonly column?: number
  /** The other party of a conflict. */
  readonly other?: ObjectReference & { readonly file?: string; readonly line?: number }
  /** The further objects that have this warning for the same cause. */
  readonly alsoAffects?: readonly ObjectReference[]
  /** Where only one of the two can have what both want. */
  readonly conflict?: { readonly holder: ObjectReference; readonly loser: ObjectReference; readonly certain: boolean }
}

export interface Result {
  /** No finding is a denial. */
  readonly allowed: boolean
  readonly findings: readonly Finding[]
  /** Findings that an object waived, as the policy lets it. */
  readonly waived: readonly Finding[]
  /** Rules that failed with an internal error, and so said nothing about some object. */
  readonly skipped: readonly { readonly rule: string; readonly message: string }[]
  /** Entries of the policy that can have no effect. Absent if there are none. */
  readonly policyWarnings?: readonly string[]
}

export interface RuleDescription {
  readonly id: string
  /** The most that it reports by default. */
  readonly severity: Severity
  /** Whom the fault hurts: the object, whoever shares its load balancer, or other objects. */
  readonly harms: 'self' | 'balancer' | 'others'
  readonly summary: string
  readonly why: string
  /** Where the behaviour was read. */
  readonly source: string
}
