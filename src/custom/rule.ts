import type { Fault, Reach, Severity } from '../model/finding.js'
import { nameOfKind, reviewedOf, type ReviewedKind, type Subject } from '../model/kind.js'
import { isService } from '../model/records.js'
import { kindIdOf } from '../model/resource.js'
import type { Rule } from '../model/rule.js'
import type { ClusterView } from '../model/view.js'
import { portsOf, servedByAll } from '../rules/guardrails/reach.js'
import { isPlainSolver } from '../rules/guardrails/shared.js'
import { isSolverService } from '../rules/guardrails/solver-service.js'
import { distinct } from '../util/collections.js'
import { fieldPath, fieldSteps } from '../util/field.js'
import { clip, listOf, printable } from '../util/text.js'
import { cel } from './library.js'
import { TOO_COSTLY, type Functions } from './meter.js'
import { offenderCount } from './offenders.js'
import { parseCondition, toProgram, type Program } from './program.js'
import { TypeCheck, type Path } from './type-check.js'
import { shapesFor, unknownIn, variablesOf, type Variables } from './variables.js'

/** Makes an ordinary rule of an entry of the policy's `customRules`. */

export interface CustomRule {
  readonly id: string
  /** Absent: every reviewed kind. */
  readonly kinds: readonly ReviewedKind[] | undefined
  readonly when: string | undefined
  readonly expression: string
  readonly severity: Exclude<Severity, 'info'>
  readonly message: string
  readonly fix: string | undefined
}

export interface CompileProblem {
  readonly key: 'when' | 'expression'
  readonly cause: string
}

interface Compiled extends CustomRule {
  readonly applies: Program | undefined
  readonly holds: Program
  readonly offenders: Program | undefined
  /** Where a finding points. */
  readonly field: string
  /** The fields of a manifest that the result rests on. */
  readonly reads: readonly string[]
}

type Outcome = boolean | { readonly unknown: string } | { readonly failure: string }

const HOW_TO_KNOW = new Map([
  ['namespaceObject', 'Add the Namespace to the input or the state.'],
  ['controller', "Add the class to the input or the state, or name its controller in the policy's classes."],
  ['internetFacing', "Set internetFacing for the class, in the policy's classes or gatewayClasses."],
  ['routes', "Add the route's Gateway to the input or the state."],
])

function resultOf(program: Program, variables: Variables): Outcome {
  const result = program(variables)
  if (typeof result === 'boolean') return result
  if (!cel().isCelError(result)) return { failure: `the result is of type ${cel().celType(result).name}, not bool` }
  const unknown = unknownIn(result)
  return unknown ? { unknown } : { failure: printable(clip(result.message, 120)) }
}

/** True if the object is sound. That needs no `when` if the expression holds anyway. */
function outcomeOf({ applies, holds }: Compiled, variables: Variables): Outcome {
  const isMeant = applies ? resultOf(applies, variables) : true
  if (isMeant === false) return true
  if (isMeant !== true && 'failure' in isMeant) return isMeant
  const outcome = resultOf(holds, variables)
  return outcome === true || isMeant === true ? outcome : isMeant
}

function onAssumptions(rule: Compiled, variables: Variables): Outcome {
  variables.assumes = true
  try {
    return outcomeOf(rule, variables)
  } finally {
    variables.assumes = false
  }
}

/** A rule about each item is widened by more offending items; one about the whole, by all that the object newly serves. */
function extentOf(
  { offenders }: Compiled,
  variables: Variables,
  cluster: ClusterView,
): { amount?: number; reach?: Reach | undefined } {
  const { record, set } = variables
  if (!offenders) return { reach: isService(record) ? portsOf(record) : set && servedByAll(set, cluster) }
  const count = offenders(variables)
  return { amount: typeof count === 'bigint' ? Number(count) : Number.MAX_SAFE_INTEGER }
}

/** Refusing what cert-manager makes for a challenge would stop every renewal. */
function isSolver({ record, set }: Variables, cluster: ClusterView): boolean {
  return isService(record) ? isSolverService(record, cluster) : Boolean(set?.isSolver) || isPlainSolver(record)
}

function isWithin(field: string, outer: string): boolean {
  const steps = fieldSteps(field)
  return fieldSteps(outer).every((step, index) => step === steps[index])
}

function faultOf(rule: Compiled, variables: Variables, cluster: ClusterView): Fault | undefined {
  const proven = outcomeOf(rule, variables)
  const doubt = typeof proven === 'object' && 'unknown' in proven ? proven.unknown : undefined
  const outcome = doubt ? onAssumptions(rule, variables) : proven
  if (outcome === true || isSolver(variables, cluster)) return undefined
  const { id, field, message, fix = 'Ask the platform team what this rule needs.' } = rule
  if (outcome === false) {
    const unfilled = variables.record.variables?.find(use => rule.reads.some(read => isWithin(use.field, read)))
    const open = doubt ?? unfilled?.text
    if (!open) return { subject: '', field, message, fix, ...extentOf(rule, variables, cluster) }
    const likely = `${message} This only warns, because ${printable(open)} is not known for certain.`
    return { subject: 'assumed', field, message: likely, fix, severity: 'warn', undecided: 'assumed' }
  }
  if ('unknown' in outcome) {
    return {
      subject: 'unknown',
      field,
      message: `Custom rule ${id} was not applied, because ${outcome.unknown} is not known.`,
      fix: HOW_TO_KNOW.get(outcome.unknown) ?? '',
      severity: 'info',
      sharedCause: `${id} ${outcome.unknown}`,
    }
  }
  return {
    // A stored object that is too large to judge may have the fault, and making it smaller must not be refused for that.
    ...(outcome.failure === TOO_COSTLY
      ? { subject: '', ...extentOf(rule, variables, cluster) }
      : { subject: 'failed' }),
    field,
    message: `Custom rule ${id} could not be evaluated, so it was not applied: ${outcome.failure}.`,
    fix: 'Ask the platform team to mend the rule. Test a field with has(), or a key with "in", before reading it.',
    severity: 'warn',
    undecided: 'failed',
  }
}

function fieldsIn(paths: readonly Path[]): string[] {
  return paths.flatMap(([name, ...steps]) => (name === 'routes' ? 'spec' : name === 'object' ? fieldOf(steps) : []))
}

function fieldOf(steps: Path): string {
  const [, map, key] = steps
  return steps[0] === 'metadata' && key !== undefined ? `metadata.${map ?? ''}[${key}]` : fieldPath(steps)
}

function toRule(rule: Compiled, kinds: readonly ReviewedKind[]): Rule {
  const { id, severity, message, when, expression } = rule
  const kindIds = new Set(kinds.map(kind => kind.id))
  const check = (subject: Subject, cluster: ClusterView): Fault[] => {
    const fault = kindIds.has(kindIdOf(reviewedOf(subject))) && faultOf(rule, variablesOf(subject, cluster), cluster)
    return fault ? [fault] : []
  }
  const scope = rule.kinds ? listOf(distinct(kinds.map(nameOfKind)), 'and', Infinity) : 'reviewed object'
  return {
    id,
    severity,
    harms: 'others',
    guardrail: 'limit',
    summary: message,
    why: `Every ${scope} must meet: ${expression.trim()}${when ? `\nOnly when: ${when.trim()}` : ''}`,
    source: "the policy's customRules",
    examples: () => ({ bad: [], good: [] }),
    ...Object.fromEntries(kinds.map(({ hook }) => [hook, check])),
  }
}

export function compileRule(
  rule: CustomRule,
  reviewedKinds: readonly ReviewedKind[],
  functions: Functions,
): Rule | CompileProblem[] {
  // A rule that tests `object.kind` must not meet a second kind of one name.
  const kinds = rule.kinds ?? reviewedKinds.filter(({ isAlwaysQualified }) => !isAlwaysQualified)
  const check = new TypeCheck(shapesFor(kinds), functions)
  const expression = parseCondition(rule.expression, check)
  const field = fieldsIn(check.paths).find(read => read !== '' && read !== 'kind') ?? 'metadata.name'
  const when = rule.when === undefined ? undefined : parseCondition(rule.when, check)
  if (typeof expression === 'string' || typeof when === 'string') {
    const keys = [
      ['when', when],
      ['expression', expression],
    ] as const
    return keys.flatMap(([key, cause]) => (typeof cause === 'string' ? { key, cause } : []))
  }
  const count = offenderCount(expression)
  const compiled = {
    ...rule,
    applies: when && toProgram(when, functions),
    holds: toProgram(expression, functions),
    offenders: count && toProgram(count, functions),
    field,
    reads: fieldsIn(check.paths),
  }
  const readsSpec = check.paths.some(([name, part = 'spec']) => name === 'object' && part === 'spec')
  return { ...toRule(compiled, kinds), ...(readsSpec && { readsSpecOf: kinds.map(({ id }) => id) }) }
}
