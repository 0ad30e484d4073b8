import { defineRule } from '../../../model/rule.js'
import { badValue } from '../../../toolkit/annotations/bad-value.js'
import { valueOf } from '../../../toolkit/annotations/values.js'
import { annotationField } from '../../../util/field.js'
import { quote } from '../../../util/text.js'
import { lifetime, PREFIX, renewal, shimAnnotations } from '../annotations.js'
import { issuedIngress } from '../examples.js'
import { overridesOfIngress, requestsOf } from '../requests.js'
import { triggerOf } from '../shim.js'

// Any text will do as the name of an issuer.
const SETTING_KEYS = /^(?:acme\.)?cert-manager\.io\/(?!(?:cluster-)?issuer$)/
const EFFECT = 'cert-manager orders no certificate.'

export const invalidAnnotation = defineRule({
  id: 'cert-manager-invalid-annotation',
  severity: 'warn',
  harms: 'self',
  summary: 'A cert-manager annotation has a value that no Certificate can have, or contradicts another.',
  why: 'cert-manager only logs it, and the host stays without a certificate.',
  source: 'cert-manager/cert-manager pkg/controller/certificate-shim/helper.go, pkg/controller/acmeorders/util.go',
  examples: () => ({
    bad: [issuedIngress('shop/site', { annotations: { [`${PREFIX}duration`]: '90d' } })],
    good: [issuedIngress('shop/site', { annotations: { [`${PREFIX}duration`]: '2160h' } })],
  }),
  wakesOn: { ingress: [SETTING_KEYS] },
  *ingress(bound, cluster) {
    const { ingress } = bound
    const trigger = triggerOf(ingress)
    if (!trigger || ingress.spec.tls.length === 0) return
    for (const { key, text, field, row } of shimAnnotations.read(ingress)) {
      const bad = row && badValue(key, text, row.value)
      if (bad)
        yield {
          subject: `${key}=${text}`,
          field,
          message: `${bad.complaint}. ${EFFECT}`,
          fix: bad.fix,
          patch: bad.patchAt(field),
        }
    }
    const [duration = '2160h', before] = ['duration', 'renew-before'].map(name =>
      ingress.annotations.get(PREFIX + name),
    )
    if (before && (valueOf(renewal, before) ?? 0) >= (valueOf(lifetime, duration) ?? Infinity)) {
      yield {
        subject: `renew-before=${before}`,
        field: annotationField(`${PREFIX}renew-before`),
        message: `renew-before ${quote(before)} is not less than the duration, ${quote(duration)}. ${EFFECT}`,
        fix: 'Lower it, or remove it.',
      }
    }
    const solvesByIngress = (): boolean =>
      requestsOf(bound, cluster).some(({ issuer }) => issuer?.acme?.solvers.every(solver => solver.ingress))
    if (overridesOfIngress(ingress).length > 1 && solvesByIngress()) {
      yield {
        subject: 'solver overrides',
        field: annotationField(trigger),
        message:
          'More than one of http01-edit-in-place, http01-ingress-class and http01-ingress-ingressclassname is set, so cert-manager makes no challenge.',
        fix: 'Keep one of them.',
      }
    }
  },
})
