import type { Fault } from '../../model/finding.js'
import type { KeyPair } from '../../model/hops.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { secret, tlsIngress } from '../../toolkit/certificates/examples.js'
import { endsTlsEarlier } from '../../toolkit/certificates/offload.js'
import { findSecret } from '../../toolkit/certificates/secrets.js'
import { quote } from '../../util/text.js'
import { EXPIRED_CERTIFICATE, SHOP_CERTIFICATE } from './examples.js'
import { listenerSecretsOf, servedSecretsOf } from './served.js'
import { hasListenerSecrets, seesSecrets } from './triggers.js'

function* expired(served: readonly Omit<KeyPair, 'otherwise'>[], cluster: ClusterView): Iterable<Fault> {
  const now = cluster.requester?.now
  if (now === undefined) return
  for (const { namespace, name, field } of served) {
    const found = findSecret(namespace, name, cluster)
    if (!found?.leaf || !(found.leaf.notAfter < now)) continue
    const day = new Date(found.leaf.notAfter).toISOString().slice(0, 10)
    yield {
      subject: found.key,
      field,
      message: `The certificate in Secret ${quote(found.key)} expired on ${day}, so clients refuse it.`,
      fix: 'Renew it, or find out why its issuer does not.',
      sharedCause: `Secret ${found.key}`,
    }
  }
}

export const certificateExpired = defineRule({
  id: 'tls-certificate-expired',
  severity: 'warn',
  harms: 'self',
  summary: 'The certificate in a Secret has expired.',
  why: 'Controllers go on serving it, and clients refuse it.',
  source: 'kubernetes/ingress-nginx internal/ingress/controller/controller.go',
  examples: () => ({
    bad: [secret('shop/shop-tls', { 'tls.crt': EXPIRED_CERTIFICATE, 'tls.key': '...' }), tlsIngress('shop/site')],
    good: [secret('shop/shop-tls', { 'tls.crt': SHOP_CERTIFICATE, 'tls.key': '...' }), tlsIngress('shop/site')],
  }),
  wakesOn: { routes: [seesSecrets], object: [hasListenerSecrets] },
  *routes(set, cluster) {
    for (const fault of expired(servedSecretsOf(set, cluster), cluster)) if (!endsTlsEarlier(set, cluster)) yield fault
  },
  object: (object, cluster) => expired(listenerSecretsOf(object, cluster), cluster),
})
