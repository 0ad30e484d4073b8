import type { Fault } from '../../model/finding.js'
import type { Secret } from '../../model/records.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { secret, tlsIngress } from '../../toolkit/certificates/examples.js'
import { findSecret } from '../../toolkit/certificates/secrets.js'
import { listOf, quote } from '../../util/text.js'
import { annotatedSecretsOf, keyPairsOf, listenerKeyPairsOf, type Reference } from './references.js'
import { hasListenerSecrets, seesSecrets } from './triggers.js'

function flawOf({ filledKeys, isCopy, flaw, isOfTlsType }: Secret, reference: Reference): string | undefined {
  const lacking = reference.keys.filter(key => !filledKeys.includes(key))
  if (lacking.length > 0) return isCopy ? undefined : `it has no ${listOf(lacking, 'or')}`
  if (reference.needsTlsType && !isOfTlsType) return 'its type is not kubernetes.io/tls'
  return reference.isKeyPair && flaw
}

function* unusable(references: readonly Reference[], cluster: ClusterView): Iterable<Fault> {
  for (const reference of references) {
    const { namespace, name, keys, field, otherwise, isKeyPair } = reference
    const found = findSecret(namespace, name, cluster)
    const flaw = found && flawOf(found, reference)
    if (!flaw) continue
    yield {
      subject: found.key,
      field,
      message: `Secret ${quote(found.key)} cannot be used: ${flaw}. So ${otherwise}.`,
      fix: isKeyPair
        ? 'Make it again with kubectl create secret tls, from the PEM chain (own certificate first) and its key.'
        : `Put the content under the key ${listOf(keys)}.`,
      sharedCause: `Secret ${found.key}`,
    }
  }
}

export const secretUnusable = defineRule({
  id: 'secret-unusable',
  severity: 'warn',
  harms: 'self',
  summary: 'A Secret lacks a key that the controller reads, or its certificate and key are no pair.',
  why: 'The controller treats it as missing. Bytes that cannot be read say nothing, since they may be a placeholder or encrypted.',
  source:
    'kubernetes/ingress-nginx internal/ingress/controller/store/backend_ssl.go; nginx/kubernetes-ingress internal/configs/ingress.go',
  examples: () => ({
    bad: [secret('shop/shop-tls', { 'tls.crt': '', 'tls.key': '...' }), tlsIngress('shop/site')],
    good: [secret('shop/shop-tls'), tlsIngress('shop/site')],
  }),
  wakesOn: { routes: [seesSecrets], object: [hasListenerSecrets], ingress: [seesSecrets] },
  routes: (set, cluster) => unusable(keyPairsOf(set, cluster), cluster),
  object: (object, cluster) => unusable(listenerKeyPairsOf(object, cluster), cluster),
  ingress: (bound, cluster) => unusable(annotatedSecretsOf(bound, cluster), cluster),
})
