import type { Fault, Severity } from './finding.js'
import type { Indexer, RowSources } from './indexes.js'
import type { Indexables, Subjects } from './kind.js'
import type { Manifest } from './manifest.js'
import type { Reviewed } from './resource.js'
import type { RouteSet } from './route.js'
import type { RuleTriggers, Triggers } from './trigger.js'
import type { ClusterView } from './view.js'

/** In `bad` and `good` the last manifest is under review; the earlier ones and `given` are the cluster. */
export interface Examples {
  /** The policy file, as data. */
  readonly policy?: Readonly<Record<string, unknown>>
  readonly given?: readonly Manifest[]
  readonly bad: readonly Manifest[]
  readonly good: readonly Manifest[]
}

/** Something that an object wants for itself. Replicas judge simultaneous requests that contest it one after the other. */
export interface Lock {
  /** Two requests that may conflict must share it. It chooses the Lease, so it never changes. */
  readonly name: string
  /** What is wanted under that name. However many requests are under way, those of one key are compared. */
  readonly key: string
  /** Requests of one key and one variant agree. Absent: only one can have the key. */
  readonly variant?: string
  /** An update takes the lock only if something in it is new, which may be this. */
  readonly detail?: string
}

export type Checks = { readonly [H in keyof Subjects]?: Check<Indexables[H]> }
type UpdateChecks = { readonly [H in keyof Subjects]?: UpdateCheck<Indexables[H]> }

/**
 * A pure check with its own documentation. No I/O, clock or logger. It has a hook for each kind that it checks, such as
 * `ingress` or `service`. A controller's rule sees only that controller's Ingresses.
 */
export interface Rule extends Checks {
  /** Flat kebab-case, and permanent. */
  readonly id: string
  /** The most that it reports by default. */
  readonly severity: Severity
  /** Whom the fault hurts. `balancer` is whoever shares the object's load balancer, if anybody can. */
  readonly harms: 'self' | 'balancer' | 'others'
  readonly summary: string
  readonly why: string
  /** Where the behaviour was read: a repository and its files. */
  readonly source: string
  examples(): Examples

  /** It enforces the policy, and is off until that is configured. No override's mode softens `ownership`. */
  readonly guardrail?: 'limit' | 'ownership'
  /** It runs first, and if it denies, no other rule does. No annotation waives it, and it rests on no controller. */
  readonly isGate?: true
  /** The conflict ends when `other` goes, so it only warns if `other` is terminating, consents or is being renamed. */
  readonly isConflict?: true
  /** Kind ids. A change to an object of one runs this rule again on the object's dependents, and reports what is new. */
  readonly rechecksOn?: readonly string[]
  /** It says nothing about a field that another rule has already found fault with. */
  readonly onlyIfFieldIsClean?: true
  /** Ranks it in an audit, where that does not follow from the rest: requests are lost, or a protection is off. */
  readonly impact?: 'no-traffic' | 'unprotected'
  /** No controller takes an Ingress with this fault. `explain` gives it as the reason for a missing address. */
  readonly leavesUnserved?: true
  /**
   * The fault keeps a controller that `failsAsWhole` from building the load balancer, so `explain` gives it as the reason
   * for a missing address. Absent: true of a rule that denies and harms the `balancer`.
   */
  readonly stopsBalancer?: boolean
  /** For a rule that denies conflicts, so that it also holds for simultaneous requests. */
  readonly locks?: RowSources<Lock>
  /** The indexes that it looks things up in, unless its controller lists them. */
  readonly indexes?: readonly Indexer[]
  /** Kind ids. The records of these keep their `wholeSpec`. */
  readonly readsSpecOf?: readonly string[]

  /** What a hook needs before it can find anything. Without that it is not called. */
  readonly wakesOn?: RuleTriggers

  /** Runs for every reviewed kind. */
  readonly object?: Check<Reviewed>
  /** Runs for every kind that has routes. */
  readonly routes?: Check<RouteSet>
  /** For faults that lie in the change itself. For an Ingress, the controller of the new version counts. */
  readonly onUpdate?: UpdateChecks
  /** What plugins add to it. The catalogue fills this in. */
  readonly extensions?: readonly RuleExtension[]
}

/** Gives a general rule's meaning to a plugin's own kinds, so that one id and one entry of the policy cover all kinds. */
export interface RuleExtension extends Checks, Pick<Rule, 'id' | 'rechecksOn' | 'locks'> {
  /**
   * The id of the kind against which its locks for an Ingress are taken. They are taken only where the cluster has that
   * kind, and in the Leases that it uses.
   */
  readonly locksAgainst?: string
  readonly wakesOn?: Triggers
}

export function extended(rule: Rule, extension: RuleExtension): Rule {
  const rechecksOn = [...(rule.rechecksOn ?? []), ...(extension.rechecksOn ?? [])]
  return { ...rule, ...(rechecksOn.length > 0 && { rechecksOn }), extensions: [...(rule.extensions ?? []), extension] }
}

export type Check<Subject> = (subject: Subject, cluster: ClusterView) => Iterable<Fault>
export type UpdateCheck<Subject> = (subject: Subject, stored: Subject, cluster: ClusterView) => Iterable<Fault>

export function defineRule(rule: Rule): Rule {
  return rule
}

/** For a family of rules. A rule's own entry for a hook stays. */
export function wakingOn(triggers: RuleTriggers, rules: readonly Rule[]): Rule[] {
  return rules.map(rule => ({ ...rule, wakesOn: { ...triggers, ...rule.wakesOn } }))
}
