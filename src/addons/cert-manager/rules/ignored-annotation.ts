import { defineRule } from '../../../model/rule.js'
import { tlsIngress } from '../../../toolkit/certificates/examples.js'
import { ordersFor } from '../../../toolkit/certificates/secrets.js'
import { renamedKey } from '../../../toolkit/patches.js'
import { annotationField } from '../../../util/field.js'
import { nearest, quote } from '../../../util/text.js'
import { CLUSTER_ISSUER, ISSUER } from '../annotations.js'
import { issuedIngress, SHIM_SOURCE } from '../examples.js'
import { triggerOf } from '../shim.js'

const OWN_DOMAIN = /^[^/]*cert-?manager[^/]*\//i
// What cert-manager writes on Secrets, and what Certificates call the field.
const BY_MISTAKE = new Map([
  ['issuer-name', ISSUER],
  ['issuerref', ISSUER],
  ['cluster-issuer-name', CLUSTER_ISSUER],
])

function meantBy(key: string): string | undefined {
  if (!OWN_DOMAIN.test(key)) return key.includes('issuer') ? nearest(key, [ISSUER, CLUSTER_ISSUER]) : undefined
  const name = key.slice(key.indexOf('/') + 1).toLowerCase()
  const meant = `cert-manager.io/${name}`
  return (
    BY_MISTAKE.get(name) ??
    [ISSUER, CLUSTER_ISSUER].find(known => known === meant) ??
    nearest(meant, [ISSUER, CLUSTER_ISSUER])
  )
}

export const ignoredAnnotation = defineRule({
  id: 'cert-manager-ignored-annotation',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: 'The only issuer annotation is misspelt, has the prefix of an early release, or is a label.',
  why: 'cert-manager passes over the Ingress, and raises no Event.',
  source: SHIM_SOURCE,
  examples: () => ({
    bad: [tlsIngress('shop/site', undefined, { annotations: { 'certmanager.k8s.io/cluster-issuer': 'letsencrypt' } })],
    good: [issuedIngress('shop/site')],
  }),
  wakesOn: { ingress: [({ ingress }) => ingress.spec.tls.length > 0 && !triggerOf(ingress)] },
  *ingress({ ingress }, cluster) {
    const { annotations, labels, namespace, spec } = ingress
    if (spec.tls.length === 0 || triggerOf(ingress)) return
    if (spec.tls.every(({ secretName }) => secretName && ordersFor(ingress, namespace, secretName, cluster).length > 0))
      return
    for (const key of annotations.keys()) {
      const meant = meantBy(key)
      if (!meant) continue
      yield {
        subject: key,
        field: annotationField(key),
        message: `cert-manager does not read ${quote(key)}, so it orders no certificate.`,
        fix: `Did you mean ${meant}?`,
        patch: renamedKey(key, meant),
      }
    }
    for (const key of [ISSUER, CLUSTER_ISSUER].filter(name => labels.has(name)))
      yield {
        subject: key,
        field: 'metadata.labels',
        message: `${key} is a label here, so cert-manager orders no certificate.`,
        fix: 'Move it to the annotations.',
      }
  },
})
