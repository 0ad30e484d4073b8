import type { Fault } from '../../../model/finding.js'
import type { Installation } from '../../../model/installation.js'
import { defineRule } from '../../../model/rule.js'
import { othersSecrets } from '../../../toolkit/certificates/from-tls.js'
import { flag, isWrapped } from '../../../toolkit/installation/command-line.js'
import { describeInstallation, installationsOf } from '../../../toolkit/installation/installations.js'
import { annotationField } from '../../../util/field.js'
import { TLS_ACME } from '../annotations.js'
import { issuedIngress, SHIM_SOURCE } from '../examples.js'
import { refusalOf, triggerOf } from '../shim.js'
import { ORDERING_KEYS } from './triggers.js'

function lacksDefaultIssuer({ commandLine }: Installation): boolean {
  return !isWrapped(commandLine) && !flag(commandLine, 'default-issuer-name') && !flag(commandLine, 'config')
}

export const nothingOrdered = defineRule({
  id: 'cert-manager-nothing-ordered',
  severity: 'warn',
  harms: 'self',
  summary: 'An Ingress asks cert-manager for a certificate, in a way that makes no Certificate.',
  why: 'cert-manager needs one issuer, and a tls entry with both hosts and a secretName of its own. It never reads the hosts of the rules.',
  source: SHIM_SOURCE,
  examples: () => ({ bad: [issuedIngress('shop/site', { spec: {} })], good: [issuedIngress('shop/site')] }),
  wakesOn: { ingress: [ORDERING_KEYS] },
  *ingress(bound, cluster) {
    const { ingress } = bound
    const { tls, rules } = ingress.spec
    const trigger = triggerOf(ingress)
    if (!trigger) return
    const fault = (subject: string, field: string, cause: string, fix: string, sharedCause?: string): Fault => ({
      subject,
      field,
      message: `cert-manager orders no certificate: ${cause}.`,
      fix,
      sharedCause,
    })
    const refusal = refusalOf(ingress)
    const incomplete = tls.find(({ secretName }) => !secretName) ?? tls[0]
    const installations = trigger === TLS_ACME ? installationsOf({ id: 'cert-manager' }, cluster) : []
    if (!incomplete) {
      // Charts put one set of annotations on all their Ingresses, of which one has the tls entry.
      if (rules.length > 0 && rules.every(({ host }) => othersSecrets(bound, host, cluster).length > 0)) return
      yield fault(
        'no tls',
        annotationField(trigger),
        `${trigger} is set, but there is no spec.tls`,
        'Add a tls entry with the hosts and a secretName, or remove the annotation.',
      )
    } else if (!tls.some(({ hosts, secretName }) => hosts.length > 0 && secretName)) {
      const lacking = incomplete.secretName ? 'hosts' : 'secretName'
      yield fault(
        'incomplete',
        incomplete.field,
        `${trigger} is set, but ${incomplete.field} has no ${lacking}`,
        'Give hosts and secretName in one tls entry, or remove the annotation.',
      )
    } else if (refusal) {
      yield fault(refusal.cause, refusal.key ? annotationField(refusal.key) : 'spec.tls', refusal.cause, refusal.fix)
    } else if (installations[0] && installations.every(lacksDefaultIssuer)) {
      const who = describeInstallation(installations[0])
      yield fault(
        'no issuer',
        annotationField(trigger),
        `${trigger} names no issuer, and ${who} has no --default-issuer-name`,
        'Add the annotation cert-manager.io/cluster-issuer, or cert-manager.io/issuer.',
        who,
      )
    }
  },
})
