import { atMost, type Fault, type Finding } from '../model/finding.js'
import { eachSubject, isBound, type Serving, type Subject } from '../model/kind.js'
import type { Level } from '../model/policy.js'
import { identityOf, type Reviewed } from '../model/resource.js'
import type { Rule } from '../model/rule.js'
import type { ClusterStore } from '../store/store.js'
import { StoreView, type Change } from '../store/store-view.js'
import { bindingTo } from '../toolkit/routing/classes.js'
import { concat } from '../util/collections.js'
import { checklistFor, type Checklist, type Step } from './checklists.js'
import { atLevel, type EffectivePolicy } from './effective-policy.js'
import { fitPatch } from './fit-patch.js'

export interface RuleFailure {
  readonly rule: string
  readonly error: unknown
}

/** The same for one fault in two versions of an object. */
export function identityOfFault({ rule, subject, other }: Finding): string {
  return `${rule}\n${subject}\n${other ? identityOf(other) : ''}`
}

/** An object as its kind presents it to the rules. */
interface Presented {
  readonly object: Reviewed
  readonly subject: Subject
  readonly serving: Serving | undefined
  readonly checklist: Checklist<Subject>
}

function toFinding(rule: Rule, fault: Fault, { object, serving }: Presented, level: Level | undefined): Finding {
  // A guardrail rests on the policy, not on what a controller does.
  const limit =
    !serving || serving.certain || rule.guardrail || rule.isGate ? rule.severity : atMost(rule.severity, 'warn')
  return {
    rule: rule.id,
    severity: atLevel(atMost(fault.severity ?? 'deny', limit), rule, fault.undecided ? undefined : level),
    undecided: fault.undecided,
    object,
    faultyObject: object,
    subject: fault.subject,
    field: fault.field,
    message: fault.message,
    fix: fault.fix,
    patch: fitPatch(fault, object),
    other: fault.other,
    otherField: fault.otherField,
    winner: fault.winner ?? (rule.isConflict && 'either'),
    blame: fault.blame,
    stopsBalancer: fault.stopsBalancer,
    reach: fault.reach,
    sharedCause: fault.sharedCause,
    amount: fault.amount,
    onDependency: fault.onDependency,
    sharedBalancer: rule.harms === 'balancer' && serving?.balancer.shared ? serving.balancer.id : undefined,
    alreadyStored: false,
    excused: false,
  }
}

/** Runs the rules for one review. A rule that throws is noted and skipped, so a bug of ours never denies. */
export class RuleRunner {
  readonly failures = new Map<string, RuleFailure>()
  #pastGates: Reviewed | undefined

  constructor(
    readonly store: ClusterStore,
    private readonly effectivePolicy: EffectivePolicy,
  ) {}

  /** What the rules say about one version of an object: all of them, or `only` some. */
  version(object: Reviewed, change: Change, only?: (rule: Rule) => boolean): Finding[] {
    return this.#forEachServing(object, presented => {
      const { subject, checklist, serving } = presented
      const cluster = new StoreView(this.store, object, change, serving?.controller)
      const steps = only
        ? checklist.version.all.filter(({ rule }) => only(rule))
        : (object === this.#pastGates ? checklist.pastGates : checklist.version).wokenBy(subject, object, cluster)
      return this.#run(steps, presented, check => check(subject, cluster))
    })
  }

  /** What the rules that run first say. If that is nothing, `version` does not run them again. */
  gates(object: Reviewed): Finding[] {
    const cluster = new StoreView(this.store)
    const findings = this.#forEachServing(object, presented => {
      const { subject, checklist } = presented
      return this.#run(checklist.gates.wokenBy(subject, object, cluster), presented, check => check(subject, cluster))
    })
    if (findings.length === 0) this.#pastGates = object
    return findings
  }

  /** What the rules that depend on objects of another kind say about this one. */
  recheck(object: Reviewed, kindId: string): Finding[] {
    const cluster = new StoreView(this.store, object)
    return this.#forEachServing(object, presented => {
      const { subject, checklist } = presented
      const steps = checklist.recheck(kindId).wokenBy(subject, object, cluster)
      return this.#run(steps, presented, check => check(subject, cluster))
    })
  }

  /** What the rules say about the change itself. */
  update(object: Reviewed, stored: Reviewed): Finding[] {
    const cluster = new StoreView(this.store, object)
    const before = this.store.catalogue.reviewedKindOf(stored).subjectOf(stored, this.store)
    return this.#forEachServing(object, after => {
      const former = isBound(before) ? bindingTo(after.serving?.controller, before) : before
      return this.#run(after.checklist.update, after, check => check(after.subject, former, cluster))
    })
  }

  /** An object is reviewed as each controller that takes it. */
  #forEachServing(object: Reviewed, run: (presented: Presented) => Finding[]): Finding[] {
    const { catalogue } = this.store
    const kind = catalogue.reviewedKindOf(object)
    return concat(eachSubject(kind.subjectOf(object, this.store)), subject => {
      const serving = kind.servingOf?.(subject)
      return run({ object, subject, serving, checklist: checklistFor(kind, serving?.controller, catalogue) })
    })
  }

  #run<Checker>(
    steps: readonly Step<Checker, Subject>[],
    presented: Presented,
    call: (check: Checker) => Iterable<Fault>,
  ): Finding[] {
    const { levels } = this.effectivePolicy
    const findings: Finding[] = []
    for (const { rule, id, check } of steps) {
      const level = levels.size > 0 ? levels.get(id) : undefined
      if (level === 'off') continue
      const before = findings.length
      try {
        for (const fault of call(check)) findings.push(toFinding(rule, fault, presented, level))
      } catch (error) {
        findings.length = before
        this.failures.set(id, { rule: id, error })
      }
    }
    return findings
  }
}
