import { isIngress } from '../../../model/records.js'
import { keyOf } from '../../../model/resource.js'
import { defineRule } from '../../../model/rule.js'
import { covers, secretOrders } from '../../../toolkit/certificates/secrets.js'
import { listOf, quote } from '../../../util/text.js'
import { issuedIngress, SHIM_SOURCE } from '../examples.js'
import { certificatesBySecret } from '../lookups.js'
import { refusalOf, triggerOf } from '../shim.js'
import { ORDERING_KEYS } from './triggers.js'

export const secretTaken = defineRule({
  id: 'cert-manager-secret-taken',
  severity: 'warn',
  harms: 'self',
  summary: 'Another Ingress or a Certificate already has the Secret that an annotated Ingress asks for.',
  why: 'The first owner keeps the Certificate, so further hosts never get into it. Of two Certificates for one Secret, only one is issued.',
  source: SHIM_SOURCE,
  examples: () => ({
    given: [issuedIngress('shop/blog', { host: 'blog.example.com' })],
    bad: [issuedIngress('shop/site')],
    good: [issuedIngress('shop/site', { host: 'blog.example.com', path: '/shop' })],
  }),
  wakesOn: { ingress: [ORDERING_KEYS] },
  *ingress({ ingress }, cluster) {
    if (!triggerOf(ingress) || refusalOf(ingress)) return
    for (const { secretName, hosts, field } of ingress.spec.tls) {
      if (!secretName || hosts.length === 0) continue
      const key = keyOf(ingress.namespace, secretName)
      const certificates = cluster.lookup(certificatesBySecret, key)
      const about = { subject: secretName, field: `${field}.secretName` }
      const twin = certificates.find(({ name }) => name !== secretName)
      if (twin) {
        yield {
          ...about,
          message: `Certificate ${twin.key} writes Secret ${quote(secretName)}, and the annotation asks for a second Certificate for it. Only one of them is issued.`,
          fix: 'Remove the issuer annotation, or that Certificate.',
        }
        continue
      }
      const [existing] = certificates
      if (existing?.ownerIngress === ingress.name) continue
      const orders = cluster
        .distinct(secretOrders, key)
        .map(({ sample }) => sample)
        .filter(({ by }) => isIngress(by))
      const owner = existing
        ? (orders.find(({ by }) => by.name === existing.ownerIngress) ?? { by: existing, names: existing.names })
        : orders
            .filter(({ by }) => by.createdAt <= ingress.createdAt)
            .sort((a, b) => a.by.createdAt - b.by.createdAt)[0]
      const names = owner?.names && new Set(owner.names)
      const lacking = names ? hosts.filter(host => !covers(names, host)) : []
      if (!owner || lacking.length === 0) continue
      yield {
        ...about,
        message: `${owner.by.kind} ${owner.by.key} already has Secret ${quote(secretName)}, so cert-manager never adds ${listOf(lacking.map(quote), 'or', 2)} to its certificate.`,
        fix: 'Use another secretName.',
      }
    }
  },
})
