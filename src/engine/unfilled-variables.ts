import type { Finding } from '../model/finding.js'
import { identityOf, type Resource, type Reviewed } from '../model/resource.js'
import type { ClusterStore } from '../store/store.js'
import { distinctBy } from '../util/collections.js'
import { annotationField } from '../util/field.js'
import { review, type Review, type ReviewRequest, type Verdict } from './review.js'
import { UNFILLED, variablesThatMatter, warningsOf, type Unfilled } from './variable-warnings.js'
import { filledIn, holdersIn, variablesIn, withText, type Holder, type Variable } from './variables.js'

// A fault that goes away with one of these rests on the variable. The converse does not hold.
const TRIAL_VALUES = ['1', 'true', '/x']
// Each trial is a review. Beyond this many values, only the finding's own words decide.
const MOST_TRIED = 8

type FileOf = (resource: Resource) => string | undefined

interface Held extends Holder {
  readonly owner: Resource
  /** Known for an annotation only. */
  readonly field: string | undefined
}

function heldBy(owner: Resource | undefined): Held[] {
  if (!owner) return []
  const spec = 'spec' in owner ? owner.spec : undefined
  return [
    ...[...holdersIn(owner.annotations)].map(held => ({ ...held, owner, field: annotationField(held.key) })),
    ...[...holdersIn(spec)].map(held => ({ ...held, owner, field: undefined })),
  ]
}

/** Rules may print a host in lower case. */
function isNamedIn(words: string, { variables }: Holder): boolean {
  return variables.some(({ text }) => words.toLowerCase().includes(text.toLowerCase()))
}

function folderOf(file: string | undefined): string | undefined {
  return file?.replace(/[^/\\]*$/, '')
}

/** Tells which findings of one object rest on a variable, by reviewing it again with other values. */
class Trials {
  readonly #own: readonly Held[]
  readonly #results = new Map<string, readonly Finding[]>()

  constructor(
    private readonly request: ReviewRequest,
    private readonly store: ClusterStore,
    private readonly fileOf: FileOf,
  ) {
    this.#own = heldBy(request.object)
  }

  /** The variables that it rests on, or else the finding that holds whatever they are. */
  judge(finding: Finding): Finding | readonly Variable[] {
    const { message, subject, field, other, rule } = finding
    const held = [...this.#own, ...heldBy(other)]
    // The value may lie in an object that the rule only read.
    if (held.length === 0)
      return message.includes('"') && variablesIn(message).length > 0 ? variablesIn(message) : finding
    const atField = this.#own.find(candidate => candidate.field === field)
    const certain = atField && this.#inOtherItems(finding, atField)
    if (certain) return certain

    const named = held.filter(candidate => isNamedIn(`${message} ${subject}`, candidate))
    const tried = distinctBy(
      [...(atField ? [atField] : []), ...named, ...held.filter(({ field }) => field)],
      ({ value }) => value,
    )
    const mending = tried.slice(0, MOST_TRIED).find(candidate => this.#canMend(finding, candidate))
    if (mending) return mending.variables
    const { isConflict, guardrail } = this.store.catalogue.ruleById.get(rule) ?? {}
    if (isConflict && other) return named.find(one => !this.#isSameInBoth(one, named, other))?.variables ?? finding
    const isCause = ({ key, field: own }: Held): boolean => {
      if (own) return own === field && (!guardrail || variablesIn(message).length > 0)
      // Most messages name a host or a path only to say which route they mean.
      if (/^host/.test(key)) return guardrail === 'ownership' || (!guardrail && /host\w*(\[\d+\])?$/.test(field))
      return !/^(path|value)$/.test(key) && !field.startsWith('metadata.')
    }
    return named.find(isCause)?.variables ?? finding
  }

  /** One text has one value, unless it is what tells applications apart, as in `${APP}.example.com` in two folders. */
  #isSameInBoth({ value, variables, owner }: Held, named: readonly Held[], other: Resource): boolean {
    if (!named.some(candidate => candidate.owner !== owner && candidate.value === value)) return false
    const isLeading = variables.some(({ text }) => value.startsWith(text))
    return !isLeading || folderOf(this.fileOf(this.request.object)) === folderOf(this.fileOf(other))
  }

  /** The same fault in the items of a list that hold no variable. */
  #inOtherItems(finding: Finding, { value }: Held): Finding | undefined {
    // Parts of JSON or of a snippet mean nothing alone.
    if (/[{[;"]/.test(filledIn(value, () => ''))) return undefined
    const rest = value.split(',').filter(item => variablesIn(item).length === 0)
    const found = rest.length > 0 ? this.#sameFault(finding, value, rest.join(',')) : undefined
    // What is left may be wrong only for being too short.
    const isOfAnItem = rest.some(item => item.trim() !== '' && found?.message.includes(item.trim()))
    return found && isOfAnItem ? { ...found, alreadyStored: finding.alreadyStored, patch: undefined } : undefined
  }

  #canMend(finding: Finding, { value, variables }: Held): boolean {
    const texts = TRIAL_VALUES.map(trial => filledIn(value, () => trial))
    if (variables.some(({ fallback }) => fallback)) texts.push(filledIn(value, ({ fallback }) => fallback ?? '1'))
    return texts.some(text => !this.#sameFault(finding, value, text))
  }

  #sameFault({ rule, field, other, severity }: Finding, from: string, to: string): Finding | undefined {
    const key = [from, to, other && identityOf(other)].join('\n')
    let found = this.#results.get(key)
    if (!found) {
      const object = withText(this.request.object, from, to)
      const changed = other ? [withText(other, from, to), object] : [object]
      found = this.store.withChanges(
        new Map(changed.map(record => [identityOf(record), record])),
        () => review({ ...this.request, object }, this.store).findings,
      )
      this.#results.set(key, found)
    }
    const same = found.find(candidate => candidate.rule === rule && candidate.field === field)
    return same && { ...same, object: this.request.object, faultyObject: this.request.object, severity }
  }
}

/**
 * Files may get their values later, so what rests on a variable is not yet a fault. One warning names the variable.
 * `former` is the manifest in the base of a change.
 */
export function withVariablesNamed(
  verdict: Verdict,
  request: ReviewRequest,
  store: ClusterStore,
  fileOf: FileOf,
  former?: Reviewed,
): Review {
  const { object } = request
  if ((verdict.findings.length === 0 && !object.variables) || !store.catalogue.ruleById.has(UNFILLED)) return verdict
  const trials = new Trials(request, store, fileOf)
  const isOld = (name: string): boolean => former?.variables?.some(use => use.name === name) ?? false
  const findings: Finding[] = []
  const unfilled: Unfilled[] = []
  for (const finding of verdict.findings) {
    const judged = finding.severity === 'info' ? finding : trials.judge(finding)
    if ('rule' in judged) findings.push(judged)
    else
      for (const { name, text } of judged)
        unfilled.push({ name, text, field: finding.field, alreadyStored: finding.alreadyStored || isOld(name) })
  }
  for (const use of variablesThatMatter(object, store.catalogue))
    unfilled.push({ ...use, alreadyStored: isOld(use.name) })
  const named = warningsOf(object, unfilled, 'field', verdict.effectivePolicy, store)
  return {
    findings: [...findings, ...named.findings],
    waived: [...verdict.waived, ...named.waived],
    failures: verdict.failures,
  }
}
