import type { Fault } from '../../model/finding.js'
import type { KeyPair } from '../../model/hops.js'
import type { Reviewed } from '../../model/resource.js'
import type { RouteSet } from '../../model/route.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { secret, SHOP_TLS, tlsIngress } from '../../toolkit/certificates/examples.js'
import { endsTlsEarlier } from '../../toolkit/certificates/offload.js'
import { covers, namesIn, ordersFor } from '../../toolkit/certificates/secrets.js'
import { hopsOf } from '../../toolkit/hops/request-path.js'
import { mapDefined } from '../../util/collections.js'
import { listOf, quote } from '../../util/text.js'
import { SHOP_CERTIFICATE } from './examples.js'
import { listenerSecretsOf, servedSecretsOf } from './served.js'
import { hasListenerSecrets } from './triggers.js'

// A wildcard or a pattern may be meant for just the names that the certificate has.
const PLAIN_NAME = /^[a-z0-9.-]+$/

/** The further names of the routes, such as the www twin of a redirect, that have no certificate of their own. */
function bareAliases(set: RouteSet, cluster: ClusterView): string[] {
  const hops = hopsOf(set, cluster)
  const aliases = set.aliases?.(cluster).map(({ pattern }) => pattern) ?? []
  return aliases.filter(alias => hops.certificate(alias)?.type !== 'secret')
}

function mismatchOf(object: Reviewed, pair: Omit<KeyPair, 'otherwise'>, cluster: ClusterView): Fault | undefined {
  const { namespace, name, hosts, field } = pair
  const names = namesIn(object, namespace, name, cluster)
  if (!names) return undefined
  const lacking = hosts.filter(own => PLAIN_NAME.test(own) && !covers(names, own))
  if (lacking.length === 0) return undefined
  const by = ordersFor(object, namespace, name, cluster)[0]?.by
  const source = by ? `${by.kind} ${by.key} orders Secret ${quote(name)}` : `Secret ${quote(name)} has a certificate`
  const has = names.size > 0 ? listOf([...names].map(quote), 'and', 2) : 'no host name'
  return {
    subject: `${name} ${lacking.toSorted().join()}`,
    field,
    message: `${source} for ${has}, not for ${listOf(lacking.map(quote), 'or', 2)}. Clients get a certificate that they refuse.`,
    fix: by
      ? `Add the name to those that ${by.kind} ${by.key} orders, or use another Secret.`
      : 'Use a certificate that has the host among its names.',
  }
}

const host = 'www.example.com'

export const nameMismatch = defineRule({
  id: 'tls-name-mismatch',
  severity: 'warn',
  harms: 'self',
  summary: 'The certificate in a Secret, or the one that is ordered for it, does not cover a host that gets it.',
  why: 'Clients refuse it. ingress-nginx and Traefik serve their default certificate in its place.',
  source: 'kubernetes/ingress-nginx internal/ingress/controller/controller.go',
  examples: () => ({
    given: [secret('shop/shop-tls', { 'tls.crt': SHOP_CERTIFICATE, 'tls.key': '...' })],
    bad: [tlsIngress('shop/site', [{ ...SHOP_TLS, hosts: [host] }], { host })],
    good: [tlsIngress('shop/site')],
  }),
  wakesOn: { object: [hasListenerSecrets] },
  *routes(set, cluster) {
    const served = servedSecretsOf(set, cluster)
    if (served.length === 0) return
    const routed = new Set(set.routes.map(route => route.host))
    for (const { namespace, name, hosts, field } of served) {
      if (!namesIn(set.object, namespace, name, cluster)) continue
      // With several Secrets, it is not told which one an alias gets.
      const wanted = [
        ...hosts.filter(own => routed.has(own)),
        ...(served.length === 1 ? bareAliases(set, cluster) : []),
      ]
      const fault = mismatchOf(set.object, { namespace, name, field, hosts: wanted }, cluster)
      if (fault && !endsTlsEarlier(set, cluster)) yield fault
    }
  },
  object: (object, cluster) =>
    mapDefined(listenerSecretsOf(object, cluster), pair => mismatchOf(object, pair, cluster)),
})
