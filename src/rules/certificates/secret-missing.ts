import type { Fault } from '../../model/finding.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { secret, tlsIngress } from '../../toolkit/certificates/examples.js'
import { findSecret, secretsByName } from '../../toolkit/certificates/secrets.js'
import { quote } from '../../util/text.js'
import { annotatedSecretsOf, keyPairsOf, listenerKeyPairsOf, type Reference } from './references.js'
import { hasListenerSecrets, knowsSecrets } from './triggers.js'

function* missing(references: readonly Reference[], cluster: ClusterView): Iterable<Fault> {
  for (const { namespace, name, field, otherwise } of references) {
    if (findSecret(namespace, name, cluster)) continue
    // Which namespace is not said: the requester may have no right to know.
    const isElsewhere = cluster.distinct(secretsByName, name).length > 0
    yield {
      subject: `${namespace}/${name}`,
      field,
      message: `Secret ${quote(name)} does not exist in namespace ${namespace}, so ${otherwise}.`,
      fix: isElsewhere
        ? `A Secret of that name in another namespace does not count. Copy it into ${namespace}.`
        : `Create it in ${namespace}, or correct the name.`,
      sharedCause: `Secret ${namespace}/${name}`,
    }
  }
}

export const secretMissing = defineRule({
  id: 'secret-missing',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary:
    'A Secret that spec.tls, a listener or an annotation names is not in the namespace, and nothing is known to write it.',
  why: 'The hosts get a default certificate or none, and a missing password file locks everybody out. The rule needs a state that holds Secrets, or --read-secrets.',
  source:
    'kubernetes/ingress-nginx internal/ingress/controller/controller.go; nginx/kubernetes-ingress internal/configs/ingress.go',
  examples: () => ({
    bad: [secret('platform/shop-tls'), tlsIngress('shop/site')],
    good: [secret('shop/shop-tls'), tlsIngress('shop/site')],
  }),
  wakesOn: { routes: [knowsSecrets], object: [hasListenerSecrets], ingress: [knowsSecrets] },
  routes: (set, cluster) => (cluster.knows('Secret') ? missing(keyPairsOf(set, cluster), cluster) : []),
  object: (object, cluster) => (cluster.knows('Secret') ? missing(listenerKeyPairsOf(object, cluster), cluster) : []),
  ingress: (bound, cluster) => (cluster.knows('Secret') ? missing(annotatedSecretsOf(bound, cluster), cluster) : []),
})
