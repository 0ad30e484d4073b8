import { routesOfIngress } from '../../kinds/ingress/routes.js'
import type { Fault } from '../../model/finding.js'
import type { Certificate } from '../../model/hops.js'
import { keyOf } from '../../model/resource.js'
import type { RouteSet } from '../../model/route.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { SHOP_TLS, tlsIngress } from '../../toolkit/certificates/examples.js'
import { endsTlsEarlier } from '../../toolkit/certificates/offload.js'
import { findSecret } from '../../toolkit/certificates/secrets.js'
import { hopsOf } from '../../toolkit/hops/request-path.js'
import { isSolver } from '../../toolkit/routing/bound.js'
import { distinct } from '../../util/collections.js'
import { quote } from '../../util/text.js'
import { hasTls } from '../triggers.js'
import { certificatesOf, servedSecretsOf } from './served.js'
import { seesSecrets } from './triggers.js'

function isLacking(certificate: Certificate | undefined): boolean {
  return certificate?.type === 'none' || (certificate?.type === 'default' && !certificate.secretKey)
}

/** Charts name a host's Secret so, and some make it without the tls section that would use it. */
function* forgotten(set: RouteSet, cluster: ClusterView): Iterable<Fault> {
  for (const host of cluster.knows('Secret') ? distinct(set.routes.map(route => route.host)) : []) {
    const found = findSecret(set.object.namespace, `${host}-tls`, cluster)
    if (!found || !isLacking(hopsOf(set, cluster).certificate(host)) || endsTlsEarlier(set, cluster)) continue
    yield {
      subject: found.key,
      field: 'spec.tls',
      message: `Secret ${quote(found.name)} is never served: no tls entry names it, so ${host} has no certificate of its own.`,
      fix: `Add a tls entry for ${host} with that secretName.`,
    }
  }
}

export const secretUnused = defineRule({
  id: 'tls-secret-unused',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: "The controller gives a tls entry's Secret, or one that is named after a host, to no host.",
  why:
    'Most controllers choose a certificate by the host, so the entry and the rule must both name it. ' +
    'A stray dash before secretName makes two entries: one has the hosts, and the other the Secret.',
  source:
    'kubernetes/ingress-nginx internal/ingress/controller/controller.go; nginx/kubernetes-ingress internal/configs/ingress.go',
  examples: () => ({
    bad: [tlsIngress('shop/site', [{ hosts: SHOP_TLS.hosts }, { secretName: 'shop-tls' }])],
    good: [tlsIngress('shop/site')],
  }),
  wakesOn: { ingress: [hasTls, seesSecrets] },
  *ingress(bound, cluster) {
    const { tls } = bound.ingress.spec
    const set = routesOfIngress(bound)
    if (tls.length === 0) {
      if (!isSolver(bound.ingress)) yield* forgotten(set, cluster)
      return
    }
    const served = new Set(servedSecretsOf(set, cluster).map(({ name }) => name))
    const spare = tls.filter(({ secretName }) => secretName && !served.has(secretName))
    if (spare.length === 0 || endsTlsEarlier(set, cluster)) return
    const hops = hopsOf(set, cluster)
    const hosts = distinct(set.routes.filter(({ fallback }) => fallback !== 'own-hosts').map(({ host }) => host))
    const lacking = certificatesOf(set, cluster).filter(
      ({ host, certificate }) => hosts.includes(host) && isLacking(certificate),
    )
    const [first] = lacking
    if (!first || hosts.some(host => !hops.certificate(host))) return
    const half = tls.find(entry => !entry.secretName && lacking.some(({ host }) => entry.hosts.includes(host)))
    const isHostless = hosts.includes('')
    for (const entry of spare) {
      // Hosts that match no rule have a rule of their own, unless a route has no host.
      if (entry.hosts.length > 0 && (!isHostless || entry.hosts.some(host => hosts.includes(host)))) continue
      const name = entry.secretName ?? ''
      const effect = first.certificate.type === 'none' ? 'serves no HTTPS' : 'serves its default certificate'
      const isSplit = half && entry.hosts.length === 0
      const cause = isSplit
        ? `${half.field} has the hosts, but secretName is in an entry of its own`
        : isHostless
          ? 'a route has no host'
          : 'its tls entry lists no hosts'
      yield {
        subject: keyOf(bound.ingress.namespace, name),
        field: isSplit ? half.field : entry.field,
        message: `Secret ${quote(name)} is never served: ${cause}. ${hops.proxyTitle} ${effect} there.`,
        fix: isSplit
          ? 'Remove the dash before secretName, so that both are in one entry.'
          : 'Name the same host in the rule and in the hosts of the tls entry.',
      }
    }
  },
})
