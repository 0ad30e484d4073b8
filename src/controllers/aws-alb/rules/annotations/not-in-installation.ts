import { defineRule } from '../../../../model/rule.js'
import { goBool, valueOf } from '../../../../toolkit/annotations/values.js'
import { quote } from '../../../../util/text.js'
import { albAnnotations } from '../../annotations/table.js'
import { albController, albIngress, source } from '../../examples.js'
import { NEWER_KEY, whyIgnored } from '../../releases.js'

const createCertificate = albIngress('shop/site', { 'create-acm-cert': 'true' })

export const notInInstallation = defineRule({
  id: 'alb-not-in-installation',
  severity: 'warn',
  harms: 'self',
  summary: 'An annotation needs a newer release of the controller, or a feature gate that is off.',
  why: 'The controller ignores it without a word, also where it was meant to protect a route.',
  source: `${source('model_builder')}, pkg/annotations/constants.go, pkg/config/feature_gates.go`,
  examples: () => ({
    bad: [albController('v3.3.0'), createCertificate],
    good: [albController('v3.3.0', '--feature-gates=EnableCertificateManagement=true'), createCertificate],
  }),
  wakesOn: { ingress: [NEWER_KEY] },
  *ingress(bound) {
    for (const { name, text, field, row } of bound.flags ? albAnnotations.read(bound.ingress) : []) {
      const why = row && whyIgnored(bound, name)
      // Nothing is lost where a switch that is off is ignored.
      if (!why || (row.value === goBool && valueOf(goBool, text) === false)) continue
      yield {
        // The frontend NLB has many annotations, and one cause.
        subject: name.includes('frontend-nlb') ? why.evidence : name,
        field,
        message: `${name} ${quote(text)} is ignored: ${why.evidence}.`,
        fix: `${why.fix}, or remove the annotation.`,
      }
    }
  },
})
