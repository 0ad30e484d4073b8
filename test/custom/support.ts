import { review } from '../../src/index.js'

export const RULE = { id: 'own', message: 'It is wrong.' }

/** What the rule `own` says about manifests, through the library. A text stands for its expression. */
export function findingsOf(rule, manifests, { state = undefined, policy = {} } = {}) {
  const customRules = [{ ...RULE, ...(typeof rule === 'string' ? { expression: rule } : rule) }]
  const { findings, skipped } = review(manifests, { state, policy: { ...policy, customRules } })
  if (skipped.length > 0) throw new Error(skipped[0].message)
  return findings.filter(({ rule }) => rule === RULE.id)
}

export function verdictOf(...args: Parameters<typeof findingsOf>) {
  return (
    findingsOf(...args)
      .map(({ severity }) => severity)
      .join() || 'silent'
  )
}

export function namespace(name, labels = {}) {
  return { apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } }
}
