import type { Catalogue } from '../model/catalogue.js'
import type { Finding } from '../model/finding.js'
import { CLASS_ANNOTATION } from '../model/records.js'
import type { Reviewed, VariableUse } from '../model/resource.js'
import { StoreView } from '../store/store-view.js'
import type { ClusterStore } from '../store/store.js'
import { distinctBy } from '../util/collections.js'
import { annotationField } from '../util/field.js'
import { quote } from '../util/text.js'
import { atLevel, effectivePolicyOf, type EffectivePolicy } from './effective-policy.js'
import type { Review } from './review.js'
import { waiverFor } from './waivers.js'

export const UNFILLED = 'placeholder-value'

const HOW_TO_FILL =
  'Fill it in before the check, as in: envsubst < FILE | ingress-guard check -. For Flux, --render fills in what the repository defines.'

export interface Unfilled extends VariableUse, Pick<Finding, 'alreadyStored'> {}

/** An object that cannot be decoded, because a variable stands for a number, a list or one of a few words. */
export interface Undecoded {
  /** It has only its metadata. */
  readonly object: Reviewed
  readonly variable: VariableUse
}

/** The variables in fields that rules read. One may hide a fault even where it causes no finding. */
export function variablesThatMatter(object: Reviewed, { annotationTables }: Catalogue): VariableUse[] {
  const isRead = (field: string): boolean =>
    /^spec\b|^metadata\.name/.test(field) ||
    field === annotationField(CLASS_ANNOTATION) ||
    annotationTables.some(table => table.readUnder(table.prefix, object).some(one => one.row && one.field === field))
  // Proxies have variables and named groups of their own, in lower case by custom, but none in a host or a name.
  const isCertain = ({ name, field }: VariableUse): boolean =>
    name === name.toUpperCase() || /(?:\.host\w*|[.a-z]Name|\.name|\.namespace)(?:\[\d+\])?$/.test(field)
  return (object.variables ?? []).filter(use => isCertain(use) && !/snippet/i.test(use.field) && isRead(use.field))
}

/** One warning per variable, as the policy and the object's waivers have it. */
export function warningsOf(
  object: Reviewed,
  unfilled: readonly Unfilled[],
  unjudged: 'field' | 'object',
  policy: EffectivePolicy,
  store: ClusterStore,
): Pick<Review, 'findings' | 'waived'> {
  const rule = store.catalogue.ruleById.get(UNFILLED)
  const level = policy.levels.get(UNFILLED)
  if (!rule || level === 'off') return { findings: [], waived: [] }
  const warnings = distinctBy(unfilled, ({ name }) => name).map(({ name, text, field, alreadyStored }): Finding => ({
    rule: UNFILLED,
    severity: policy.modeOf(rule) === 'enforce' ? atLevel('warn', rule, level) : 'warn',
    object,
    faultyObject: object,
    subject: `$${name}`,
    sharedCause: `$${name}`,
    field,
    message: `The variable ${quote(text)} is not filled in, so this ${unjudged} cannot be judged.`,
    fix: HOW_TO_FILL,
    sharedBalancer: undefined,
    alreadyStored,
    excused: false,
  }))
  const isWaived = (warning: Finding): boolean => waiverFor(warning, store) === 'granted'
  return { findings: warnings.filter(warning => !isWaived(warning)), waived: warnings.filter(isWaived) }
}

export function reviewUndecoded({ object, variable }: Undecoded, store: ClusterStore, now: number): Review {
  const policy = effectivePolicyOf(object, { now }, new StoreView(store))
  return { ...warningsOf(object, [{ ...variable, alreadyStored: false }], 'object', policy, store), failures: [] }
}
