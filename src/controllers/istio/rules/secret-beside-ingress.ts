import { defineRule } from '../../../model/rule.js'
import { deployment } from '../../../toolkit/examples.js'
import { keysNamed } from '../../../toolkit/triggers.js'
import { quote } from '../../../util/text.js'
import { CONVERSION, istioIngress } from '../examples.js'
import { gatewayNamespace } from '../proxy.js'

const ISSUERS = ['cert-manager.io/issuer', 'cert-manager.io/cluster-issuer']
// It is how a Secret gets the annotations that have an operator copy it.
const SECRET_TEMPLATE = 'cert-manager.io/secret-template'

const ordered = {
  annotations: { 'cert-manager.io/cluster-issuer': 'acme' },
  spec: { tls: [{ hosts: ['shop.example.com'], secretName: 'shop-tls' }] },
}

export const secretBesideIngress = defineRule({
  id: 'istio-secret-beside-ingress',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: "cert-manager is asked for a certificate in the Ingress's namespace, and Istio's gateway runs in another.",
  why: 'The gateway reads Secrets from its own namespace, so it never finds this one unless something copies it.',
  source: CONVERSION,
  examples: () => ({
    given: [deployment('istio-system/gateway', {}, { istio: 'ingressgateway' })],
    bad: [istioIngress('shop/site', ordered)],
    good: [istioIngress('istio-system/site', ordered)],
  }),
  wakesOn: { ingress: [keysNamed(...ISSUERS)] },
  *ingress({ ingress: { annotations, namespace, spec } }, cluster) {
    // Where Secrets can be seen, the general rule knows whether the gateway has one.
    if (!ISSUERS.some(key => annotations.has(key)) || annotations.has(SECRET_TEMPLATE) || cluster.knows('Secret'))
      return
    const wanted = gatewayNamespace(cluster)
    if (!wanted || wanted === namespace) return
    for (const { secretName, field } of spec.tls) {
      if (!secretName) continue
      yield {
        subject: secretName,
        field: `${field}.secretName`,
        message: `cert-manager writes Secret ${quote(secretName)} to namespace ${namespace}, but Istio's gateway reads it from ${wanted}. Unless it is copied there, TLS fails.`,
        fix: `Replace the issuer annotation with a Certificate in namespace ${wanted}.`,
      }
    }
  },
})
