import { defineRule } from '../../../../model/rule.js'
import { secret, SHOP_TLS } from '../../../../toolkit/certificates/examples.js'
import { findSecret, ordersFor } from '../../../../toolkit/certificates/secrets.js'
import { quote } from '../../../../util/text.js'
import { albClass, albIngress, CERTIFICATE, source } from '../../examples.js'
import { memberOf } from '../../member.js'
import { namesNoCertificate } from '../triggers.js'

const https = { 'listen-ports': '[{"HTTPS": 443}]' }
const secured = { spec: { tls: [SHOP_TLS] } }

export const secretIgnored = defineRule({
  id: 'alb-tls-secret-ignored',
  severity: 'warn',
  harms: 'self',
  summary: 'The only certificate that an HTTPS Ingress names is in a Secret.',
  why: 'An ALB never reads a Secret. It looks for a certificate of the host in ACM, and is not built without one. A secretName that nothing fills is taken for a leftover of a chart.',
  source: source('model_build_listener'),
  examples: () => ({
    given: [albClass(), secret('shop/shop-tls')],
    bad: [albIngress('shop/site', https, secured)],
    good: [albIngress('shop/site', { ...https, 'certificate-arn': CERTIFICATE }, secured)],
  }),
  wakesOn: { ingress: [namesNoCertificate] },
  *ingress(bound, cluster) {
    const { ingress } = bound
    const { hasCertificate, paramsUnknown, listeners } = memberOf(bound)
    if (hasCertificate || paramsUnknown || !listeners.some(({ protocol }) => protocol === 'HTTPS')) return
    for (const { secretName: name, field } of ingress.spec.tls) {
      if (!name) continue
      if (
        !findSecret(ingress.namespace, name, cluster) &&
        ordersFor(ingress, ingress.namespace, name, cluster).length === 0
      )
        continue
      yield {
        subject: name,
        field: `${field}.secretName`,
        message: `An ALB never serves Secret ${quote(name)}. It needs a certificate for the host in ACM.`,
        fix: 'Request or import one in ACM, and name it in certificate-arn or remove secretName.',
      }
    }
  },
})
