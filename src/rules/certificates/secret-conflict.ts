import { defineRule } from '../../model/rule.js'
import { SHOP_TLS, tlsIngress } from '../../toolkit/certificates/examples.js'
import { hostSecretsOf, othersSecrets } from '../../toolkit/certificates/from-tls.js'
import { quote } from '../../util/text.js'
import { hasTls } from '../triggers.js'

const cart = { className: 'kong', path: '/cart' }

export const secretConflict = defineRule({
  id: 'tls-secret-conflict',
  severity: 'warn',
  harms: 'others',
  isConflict: true,
  summary: 'Two Ingresses give one host different TLS Secrets.',
  why: 'The certificate is chosen before any path is known, so one of the two is ignored. Secrets are compared by name alone: copies in several namespaces are usual.',
  source:
    'Kong/kubernetes-ingress-controller internal/dataplane/translator/translate_certs.go; projectcontour/contour internal/dag/ingress_processor.go',
  examples: () => ({
    given: [tlsIngress('shop/site', [SHOP_TLS], { className: 'kong' })],
    bad: [tlsIngress('shop/cart', [{ ...SHOP_TLS, secretName: 'cart-tls' }], cart)],
    good: [tlsIngress('shop/cart', [SHOP_TLS], cart)],
  }),
  wakesOn: { ingress: [hasTls] },
  *ingress(bound, cluster) {
    for (const { host, name, field } of hostSecretsOf(bound)) {
      const theirs = othersSecrets(bound, host, cluster).find(other => other.name !== name)
      const certificate = theirs && bound.controller.proxy?.certificate?.(bound, host, cluster)
      if (!theirs || certificate?.type !== 'secret' || !certificate.isOnePerHost) continue
      const other = theirs.bound.ingress
      yield {
        subject: host,
        field,
        other,
        otherField: theirs.field,
        message: `${host} gets Secret ${quote(name)} here, and ${quote(theirs.name)} from Ingress ${other.key}. ${bound.controller.title} serves only one of them.`,
        fix: `Agree on one Secret with ${other.key}.`,
      }
    }
  },
})
