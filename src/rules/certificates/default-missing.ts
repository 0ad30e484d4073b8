import type { RouteSet } from '../../model/route.js'
import { defineRule } from '../../model/rule.js'
import type { ClusterView } from '../../model/view.js'
import { nginxWith, secret, SHOP_TLS, tlsIngress } from '../../toolkit/certificates/examples.js'
import { endsTlsEarlier } from '../../toolkit/certificates/offload.js'
import { findSecret, ordersFor } from '../../toolkit/certificates/secrets.js'
import { quote } from '../../util/text.js'
import { certificatesOf } from './served.js'

function getsNamedDefault(set: RouteSet, cluster: ClusterView): boolean {
  return certificatesOf(set, cluster).some(({ certificate }) => certificate.type === 'default' && certificate.secretKey)
}

export const defaultMissing = defineRule({
  id: 'tls-default-certificate-missing',
  severity: 'warn',
  harms: 'self',
  onlyIfFieldIsClean: true,
  summary: "A tls host relies on the controller's default certificate, and the Secret of that does not exist.",
  why: 'The controller then serves a self-signed one, and only logs it.',
  source: 'kubernetes/ingress-nginx internal/ingress/controller/controller.go',
  examples: () => {
    const site = tlsIngress('shop/site', [{ hosts: SHOP_TLS.hosts }])
    return {
      given: nginxWith('--default-ssl-certificate=ingress-nginx/all'),
      bad: [secret('default/all'), site],
      good: [secret('ingress-nginx/all'), site],
    }
  },
  wakesOn: { routes: [getsNamedDefault] },
  *routes(set, cluster) {
    const listed = new Set(set.certificateHosts?.().map(({ text }) => text))
    if (listed.size === 0) return
    for (const { host, certificate } of certificatesOf(set, cluster)) {
      if (certificate.type !== 'default' || !certificate.secretKey || !listed.has(host)) continue
      const { secretKey, setBy = 'The default certificate', field } = certificate
      const [namespace = '', name] = secretKey.split('/')
      const isMissing =
        !name ||
        (cluster.knows('Secret') &&
          !findSecret(namespace, name, cluster) &&
          ordersFor(set.object, namespace, name, cluster).length === 0)
      if (!isMissing || endsTlsEarlier(set, cluster)) return
      yield {
        subject: secretKey,
        field,
        message: `${setBy} is ${quote(secretKey)}, which names no Secret, so ${quote(host)} gets a self-signed certificate.`,
        fix: 'Name an existing Secret there, as namespace/name, or give the tls entry a secretName.',
        sharedCause: setBy,
      }
      return
    }
  },
})
