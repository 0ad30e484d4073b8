import { routesOfIngress } from '../../../kinds/ingress/routes.js'
import { defineRule } from '../../../model/rule.js'
import { SHOP_TLS } from '../../../toolkit/certificates/examples.js'
import { hostSecretsOf, othersSecrets } from '../../../toolkit/certificates/from-tls.js'
import { endsTlsEarlier } from '../../../toolkit/certificates/offload.js'
import { decodeAnnotations } from '../annotations/decode.js'
import { traefikIngress, traefikWith } from '../examples.js'
import { tls } from '../exposure.js'
import { PREFIX } from '../names.js'
import { configOf } from '../routing/routers.js'

const secured = { spec: { tls: [SHOP_TLS] } }

export const tlsNotEnabled = defineRule({
  id: 'traefik-tls-not-enabled',
  severity: 'warn',
  harms: 'self',
  impact: 'unprotected',
  summary: 'An Ingress has spec.tls, but neither its router nor any of its entry points has TLS.',
  why: 'spec.tls only loads certificates. A request over HTTPS finds no router, and gets 404.',
  source: 'traefik/traefik pkg/provider/kubernetes/ingress/kubernetes.go',
  examples: () => ({
    given: [traefikWith('--entrypoints.websecure.address=:8443', '--entrypoints.websecure.http.tls=true')],
    bad: [traefikIngress('shop/site', { 'router.entrypoints': 'web' }, secured)],
    good: [traefikIngress('shop/site', { 'router.entrypoints': 'websecure' }, secured)],
  }),
  wakesOn: { ingress: [({ ingress }) => !configOf(ingress).tls] },
  *ingress(bound, cluster) {
    // The plain twin that redirects to HTTPS often keeps the tls section of the Ingress that it was copied from.
    const alone = hostSecretsOf(bound).filter(({ host }) => othersSecrets(bound, host, cluster).length === 0)
    if (alone.length === 0 || typeof tls(bound, cluster) !== 'object') return
    const { settings, fatal } = decodeAnnotations(bound.ingress)
    if (fatal.length > 0 || /redirect|https/.test(settings.get('router.middlewares')?.text ?? '')) return
    if (endsTlsEarlier(routesOfIngress(bound), cluster)) return
    const listed = settings.get('router.entrypoints')
    yield {
      subject: 'tls',
      field: listed?.field ?? 'spec.tls',
      message: 'spec.tls is set, but this Ingress is on no entry point with TLS, so requests over HTTPS get 404.',
      fix: `Put it on the HTTPS entry point with ${PREFIX}router.entrypoints, and set ${PREFIX}router.tls: "true".`,
    }
  },
})
