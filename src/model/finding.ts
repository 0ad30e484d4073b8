import type { Resource, Reviewed } from './resource.js'
import type { RoutePath } from './route.js'

/** `info` never reaches an admission reply. */
export type Severity = 'deny' | 'warn' | 'info'

const RANK: Readonly<Record<Severity, number>> = { deny: 2, warn: 1, info: 0 }

export function compareSeverity(a: Severity, b: Severity): number {
  return RANK[a] - RANK[b]
}

export function atMost(severity: Severity, limit: Severity): Severity {
  return compareSeverity(severity, limit) > 0 ? limit : severity
}

/** `either`: chosen at random, or not known. `neither`: the controller refuses the pair. */
export type Winner = 'mine' | 'theirs' | 'either' | 'neither'

/** Some requests or connections that a fault applies to. */
export interface ReachPart {
  /** Parts of different scopes never cover each other: a class, or a port. */
  readonly scope: string
  readonly host: string
  readonly path: RoutePath | undefined
  readonly field: string
  /** For messages. */
  readonly label: string
}

export interface Reach {
  readonly parts: readonly ReachPart[]
  /** A longer path outranks other teams' shorter ones, so it is new even under a path that the object keeps. */
  readonly competes: boolean
}

/** An operation of RFC 6902. `was` is ours: a file is edited only where it holds that value. */
export type PatchOp =
  | { readonly op: 'add'; readonly path: string; readonly value: unknown }
  | { readonly op: 'replace'; readonly path: string; readonly value: unknown; readonly was: unknown }
  | { readonly op: 'move'; readonly from: string; readonly path: string }
  | { readonly op: 'remove'; readonly path: string }

/** A change to the object's manifest that mends a fault. */
export interface Patch {
  readonly ops: readonly PatchOp[]
  /** It is certainly what was meant, so `--fix` applies it. */
  readonly safe: boolean
}

/** What a rule reports. */
export interface Fault {
  /**
   * What is at fault: the route, or the key and its value. With the rule and `other` it identifies the fault across
   * versions of the object, so it holds no list position. Two sides of one conflict use the same subject.
   */
  readonly subject: string
  readonly field: string
  /** The value, the other party and what will happen. */
  readonly message: string
  readonly fix: string
  readonly patch?: Patch | undefined
  /** Lowers the rule's severity, where this instance is uncertain or a later object can mend it. */
  readonly severity?: Severity | undefined
  /** A custom rule `failed` on the object, or rests on something `assumed`. No policy makes a denial of it. */
  readonly undecided?: 'assumed' | 'failed' | undefined
  /** The other party of a conflict. */
  readonly other?: Resource | undefined
  readonly otherField?: string | undefined
  /** Who gets what both want, where the controller's choice is known. */
  readonly winner?: Winner | undefined
  /** Of two stored parties, the one that should change. Absent: the younger. */
  readonly blame?: 'mine' | 'theirs' | undefined
  /** Names a cause outside the object that many may share. `check` and `audit` report such a warning once. */
  readonly sharedCause?: string | undefined
  /** Where this instance differs from its rule's `stopsBalancer`. */
  readonly stopsBalancer?: boolean | undefined
  /** How far a forbidden thing extends. An update that extends an old fault makes it a new one. */
  readonly reach?: Reach | undefined
  /** How much there is of something that has a limit. An update that raises it makes an old fault a new one. */
  readonly amount?: number | undefined
  /**
   * For a rule with `rechecksOn`: the field to point at when an edit of the other object causes this fault.
   * `alone` says that no edit of the dependent can mend it, so that the other object's edit may be denied.
   */
  readonly onDependency?: { readonly field: string; readonly alone?: boolean } | undefined
}

/** A fault as the engine judged it. */
export interface Finding extends Fault {
  readonly rule: string
  readonly severity: Severity
  /** The object under review. */
  readonly object: Reviewed
  /** The object that has the fault: `object`, or a dependent that the change breaks. */
  readonly faultyObject: Reviewed
  /** The load balancer that the fault stops, if others can be on it. */
  readonly sharedBalancer: string | undefined
  /** The stored version had this fault too. */
  readonly alreadyStored: boolean
  /** The rival is about to give way. */
  readonly excused: boolean
  /** The object is as it was, and has this fault through a change to another. */
  readonly isBystander?: boolean
  /** Where an apply has several manifests for `object` or `other`: how many come before the one that is meant. */
  readonly copy?: number | undefined
  readonly otherCopy?: number | undefined
  /** The further objects whose findings of one `sharedCause` this one stands for. */
  readonly alsoAffects?: readonly Reviewed[]
  /** Those findings and its own, as they were. */
  readonly standsFor?: readonly Finding[]
  /** The policy's mode made a warning of a denial. */
  readonly wouldDeny?: boolean
  /** The policy's mode keeps it out of the admission reply. */
  readonly muted?: boolean
}
