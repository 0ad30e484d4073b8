import { z } from 'zod'
import { reviewApply } from './engine/apply.js'
import { auditedObjects } from './engine/audit.js'
import { mergeReviews } from './engine/conflict-pairs.js'
import { reviewStored } from './engine/review-stored.js'
import { storeFromState } from './engine/state.js'
import { toResult } from './library/result.js'
import { checkOptions, entriesOf, policyOf } from './library/sources.js'
import type { AuditOptions, Manifests, Result, ReviewOptions, RuleDescription } from './library/types.js'
import type { Policy } from './model/policy.js'
import type { Resource } from './model/resource.js'
import { builtInCatalogue } from './plugins.js'
import { ClusterStore } from './store/store.js'

// What this file exports is a promise to other programs: see docs/library.md.
export { InvalidInputError } from './library/invalid-input.js'
export type * from './library/types.js'

const auditOptions = z.strictObject({ policy: z.unknown().optional() })
const reviewOptions = auditOptions.extend({ state: z.unknown().optional(), namespace: z.string().min(1).optional() })

function storeOf(state: Manifests, namespace: string, policy: Policy): ClusterStore {
  const catalogue = builtInCatalogue.under(policy)
  return storeFromState(
    entriesOf(state, 'state', { catalogue, namespace }).map(({ resource }) => resource),
    catalogue,
  )
}

/**
 * Reviews manifests as one apply, as `ingress-guard check` does.
 * @throws InvalidInputError
 */
export function review(manifests: Manifests, options: ReviewOptions = {}): Result {
  checkOptions(reviewOptions, options)
  const { state, namespace = 'default' } = options
  const policy = policyOf(options.policy, builtInCatalogue)
  const catalogue = builtInCatalogue.under(policy)
  const store = state === undefined ? new ClusterStore(catalogue) : storeOf(state, namespace, policy)
  store.setPolicy(policy)
  const entries = entriesOf(manifests, 'manifests', { catalogue, namespace })
  const byResource = new Map(entries.map(entry => [entry.resource, entry]))
  const fileOf = (resource: Resource): string => byResource.get(resource)?.locate('')?.file ?? ''
  return toResult(
    reviewApply([...byResource.keys()], store, { mutated: state !== undefined, now: Date.now(), fileOf }),
    entries,
    store.policy,
  )
}

/**
 * Reviews every Ingress, Service, Gateway, ListenerSet and route of a state at full severity, as `ingress-guard audit --state` does.
 * @throws InvalidInputError
 */
export function audit(state: Manifests, options: AuditOptions = {}): Result {
  checkOptions(auditOptions, options)
  const policy = policyOf(options.policy, builtInCatalogue)
  const store = storeOf(state, 'default', policy)
  store.setPolicy(policy)
  const now = Date.now()
  const reviews = auditedObjects(store).map(object => reviewStored(object, store, now))
  return toResult(mergeReviews(reviews), [], store.policy)
}

/**
 * Every rule, in the order of `ingress-guard rules`. A policy adds its custom rules.
 * @throws InvalidInputError
 */
export function listRules(options: AuditOptions = {}): RuleDescription[] {
  checkOptions(auditOptions, options)
  const catalogue = builtInCatalogue.under(policyOf(options.policy, builtInCatalogue))
  return catalogue.rules.map(({ id, severity, harms, summary, why, source }) => ({
    id,
    severity,
    harms,
    summary,
    why,
    source,
  }))
}
