import { routesOfIngress } from '../../kinds/ingress/routes.js'
import { defineRule } from '../../model/rule.js'
import { nginxWith, SHOP_TLS, tlsIngress } from '../../toolkit/certificates/examples.js'
import { endsTlsEarlier } from '../../toolkit/certificates/offload.js'
import { hopsOf } from '../../toolkit/hops/request-path.js'
import { groupBy, mapDefined } from '../../util/collections.js'
import { listOf, quote } from '../../util/text.js'
import { uncoveredHosts } from '../backends/tls-hosts.js'
import { hasTls } from '../triggers.js'
import { certificatesOf, servedSecretsOf } from './served.js'

export const noCertificate = defineRule({
  id: 'tls-host-without-certificate',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: 'An Ingress asks for TLS, but a host gets a self-signed certificate, or no HTTPS.',
  why: 'Without a Secret of its own a host relies on the default certificate, and the visible controller has none but the one that it made itself.',
  source:
    'kubernetes/ingress-nginx internal/ingress/controller/controller.go; nginx/kubernetes-ingress internal/configs/ingress.go',
  examples: () => {
    const site = tlsIngress('shop/site', [{ hosts: SHOP_TLS.hosts }])
    return { bad: [...nginxWith(), site], good: [...nginxWith('--default-ssl-certificate=ingress-nginx/all'), site] }
  },
  wakesOn: { ingress: [hasTls] },
  *ingress(bound, cluster) {
    const { tls, rules } = bound.ingress.spec
    if (tls.length === 0) return
    const set = routesOfIngress(bound)
    const lacking = mapDefined(certificatesOf(set, cluster), ({ host, certificate }) => {
      // Beside a host with TLS, one that is served over plain HTTP alone may be meant.
      const isLacking =
        certificate.type === 'default'
          ? certificate.isSelfSigned
          : certificate.type === 'none' && certificate.field.startsWith('spec.tls[')
      return host && isLacking ? { host, certificate } : undefined
    })
    if (lacking.length === 0 || endsTlsEarlier(set, cluster)) return
    // A Secret that no host gets, or a wildcard of the wrong depth, is the cause then, and other rules name it.
    const served = new Set(servedSecretsOf(set, cluster).map(({ name }) => name))
    if (tls.some(({ secretName }) => secretName && !served.has(secretName))) return
    const missed = new Set(uncoveredHosts(bound.ingress).map(({ host, nearMiss }) => nearMiss && host))
    const routed = new Set(rules.map(({ host }) => host))
    const left = lacking.filter(({ host }) => routed.has(host) && !missed.has(host))
    for (const [field, all] of groupBy(left, ({ certificate }) => certificate.field)) {
      const certificate = all[0]?.certificate
      if (!certificate) continue
      const hosts = all.map(({ host }) => host)
      const { proxyTitle } = hopsOf(set, cluster)
      const effect = certificate.type === 'none' ? 'no HTTPS' : 'its self-signed certificate'
      const setBy = certificate.type === 'default' ? certificate.setBy : undefined
      yield {
        subject: hosts.toSorted().join(),
        field,
        message: `${proxyTitle} serves ${effect} for ${listOf(hosts.map(quote), 'and', 2)}: ${certificate.because}.`,
        fix: `List the host in a tls entry with a secretName${setBy ? `, or set ${setBy}` : ''}.`,
        sharedCause: field === 'spec.tls' ? undefined : setBy,
      }
    }
  },
})
