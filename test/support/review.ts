import { deepStrictEqual } from 'node:assert'
import { stringify } from 'yaml'
import { reviewApply } from '../../src/engine/apply.js'
import { withEveryRuleAwake } from '../../src/engine/waking.js'
import { parsePolicy } from '../../src/input/policy.js'
import { decodeUnchecked } from '../../src/model/kind.js'
import { kindIdOf } from '../../src/model/resource.js'
import { builtInCatalogue } from '../../src/plugins.js'
import { withoutMemo } from '../../src/util/memo.js'
import { createStore, kindOfManifest, storeFromState } from './store.js'

export function decode(manifest) {
  return kindOfManifest(manifest).decode(manifest, 'default')
}

/** As `check` reads it, with what its schema refuses. */
export function decodeAsFile(manifest) {
  return decodeUnchecked(kindOfManifest(manifest), manifest, 'default')
}

/** Leaves out kinds that the view does not hold. */
export function decodeAll(manifests) {
  return manifests.filter(({ apiVersion, kind }) => kindOfManifest({ apiVersion, kind })).map(decode)
}

export function toYaml(manifests) {
  return manifests.map(manifest => stringify(manifest, { version: '1.1' })).join('---\n')
}

export function policyOf(data) {
  return parsePolicy('policy.yaml', JSON.stringify(data), builtInCatalogue)
}

/** Reviews one apply. Without `state`, nothing is known of the cluster. */
export function check(manifests, state?) {
  return findingsOf(() => {
    const store = state ? storeFromState(decodeAll(state)) : createStore()
    return reviewApply(manifests.map(decode), store, { mutated: Boolean(state), now: 0 })
  })
}

/** Reviews the last manifest. The earlier ones are the cluster, and only kinds that appear among them are known. */
export function reviewLast(manifests, policy?, read = decode) {
  return findingsOf(() => {
    const store = storeWith(manifests.slice(0, -1), policy)
    return reviewApply([read(manifests.at(-1))], store, { mutated: true, now: 0 })
  })
}

const summarise = findings =>
  findings.map(({ severity, rule, subject, field, message, fix }) => [severity, rule, subject, field, message, fix])

/** Every review of every rule test runs a second time without the memo and with every rule awake, which must change nothing. */
function findingsOf(run) {
  const [review, unremembered] = [run(), withEveryRuleAwake(() => withoutMemo(run))]
  for (const { error } of [...review.failures, ...unremembered.failures]) throw error
  deepStrictEqual(summarise(unremembered.findings), summarise(review.findings))
  return review.findings
}

export function verdicts(findings) {
  return findings.map(({ severity, rule }) => `${severity} ${rule}`)
}

/**
 * Runs rows of `[name, manifests, verdicts, ...texts]` through `reviewLast`. The verdicts must be all that is found, and
 * every text must appear in a message or a fix. With `only`, other rules' findings are left out.
 */
export function table(t, rows, only?: string[]) {
  for (const [name, manifests, want, ...texts] of rows) {
    t.test(name, async t => {
      const findings = reviewLast(manifests).filter(({ rule }) => !only || only.includes(rule))
      const said = findings.map(({ message, fix }) => `${message} ${fix}`).join('\n')
      t.strictSame(verdicts(findings).sort(), [...want].sort(), said || 'silence')
      for (const text of texts) t.ok(said.includes(text), `mentions ${text}`, { said })
    })
  }
}

/** It knows only the kinds that it holds. */
export function storeWith(manifests, policy?) {
  const state = manifests.map(decode)
  const store = storeFromState(state)
  if (policy) store.setPolicy(policyOf(policy))
  for (const { id } of store.catalogue.kinds)
    store.setKnown(
      id,
      state.some(object => kindIdOf(object) === id),
    )
  return store
}
