import type { Fault } from '../../model/finding.js'
import type { Reviewed } from '../../model/resource.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { ingress } from '../../toolkit/examples.js'
import { IGNORE, ignoredRules } from '../../toolkit/ownership.js'
import { offer, replacing } from '../../toolkit/patches.js'
import { annotationField } from '../../util/field.js'
import { nearest, quote } from '../../util/text.js'

function faultsOf(object: Reviewed, { catalogue: { ruleById } }: ClusterView): Fault[] {
  const unknown = ignoredRules(object).filter(id => !ruleById.has(id))
  return unknown.slice(0, 10).map(id => {
    const text = object.annotations.get(IGNORE)
    const meant = nearest(id, ruleById.keys())
    return {
      subject: id,
      field: annotationField(IGNORE),
      message: `${IGNORE} names ${quote(id)}, which is no rule, so it waives nothing.`,
      fix: meant ? `Did you mean ${meant}?` : 'List rule ids, separated by commas. "ingress-guard rules" prints them.',
      // Never safe: it would hide a finding, and mend nothing.
      patch: meant && text === id ? offer(replacing(annotationField(IGNORE), id, meant)) : undefined,
    }
  })
}

export const unknownWaiver = defineRule({
  id: 'ignore-unknown-rule',
  severity: 'warn',
  harms: 'self',
  summary: 'The ignore annotation names a rule that does not exist.',
  why: 'It takes exact ids, and no wildcard.',
  source: 'ingress-guard itself',
  examples: () => ({
    bad: [ingress('shop/site', { className: 'nginx', annotations: { [IGNORE]: 'tls-host-unsed' } })],
    good: [ingress('shop/site', { className: 'nginx', annotations: { [IGNORE]: 'tls-host-unused' } })],
  }),
  wakesOn: { object: [new RegExp(`^${IGNORE}$`)] },
  object: faultsOf,
})
