import type { Manifest } from '../../../../model/manifest.js'
import { keyOf } from '../../../../model/resource.js'
import { defineRule } from '../../../../model/rule.js'
import { quote } from '../../../../util/text.js'
import { delegationKind, delegationsBySecret, secretOf } from '../delegation.js'
import { delegation, tlsProxy } from '../examples.js'
import { isRoot, TLS } from '../records.js'

const site = (): Manifest => tlsProxy('shop/site', { secretName: 'certs/wildcard' })

export const secretNotDelegated = defineRule({
  id: 'contour-secret-not-delegated',
  severity: 'warn',
  harms: 'self',
  impact: 'no-traffic',
  summary: 'A root HTTPProxy names a Secret of another namespace, and no TLSCertificateDelegation allows it.',
  why: 'Contour marks the root invalid, and serves it on neither HTTP nor HTTPS. "*" counts only as the sole target namespace.',
  source: 'projectcontour/contour internal/dag/cache.go',
  examples: () => ({
    bad: [delegation('certs/all', 'wildcard', 'blog'), site()],
    good: [delegation('certs/all', 'wildcard', 'shop'), site()],
  }),
  indexes: [delegationsBySecret],
  *httpProxy(proxy, cluster) {
    const { namespace } = proxy
    const secret = isRoot(proxy) && secretOf(proxy)
    if (!secret || secret.namespace === namespace || !cluster.knows(delegationKind.id)) return
    const key = keyOf(secret.namespace, secret.name)
    if (cluster.lookup(delegationsBySecret, key).some(targets => targets.includes(namespace) || targets.join() === '*'))
      return
    yield {
      subject: key,
      field: `${TLS}.secretName`,
      sharedCause: `Secret ${key} in namespace ${namespace}`,
      message: `Secret ${quote(key)} is not delegated to namespace ${namespace}, so Contour marks the HTTPProxy invalid and does not serve it.`,
      fix: `Have ${namespace} listed for it in a TLSCertificateDelegation in ${secret.namespace}, or use a Secret in ${namespace}.`,
    }
  },
})
