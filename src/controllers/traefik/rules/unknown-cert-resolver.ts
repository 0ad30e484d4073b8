import { defineRule } from '../../../model/rule.js'
import { optionsOf } from '../../../toolkit/shared/traefik-options.js'
import { distinct, mapDefined } from '../../../util/collections.js'
import { listOf, quote } from '../../../util/text.js'
import { decodeAnnotations } from '../annotations/decode.js'
import { traefikIngress, traefikWith } from '../examples.js'
import { setupsServing } from '../installation/setup.js'

export const unknownCertResolver = defineRule({
  id: 'traefik-unknown-cert-resolver',
  severity: 'warn',
  harms: 'self',
  summary: 'router.tls.certresolver names no certificate resolver of Traefik.',
  why: 'No certificate is ordered. A resolver is part of the static configuration, and is no cert-manager issuer.',
  source: 'traefik/traefik cmd/traefik/traefik.go',
  examples: () => ({
    given: [traefikWith('--certificatesresolvers.le.acme.tlschallenge=true')],
    bad: [traefikIngress('shop/site', { 'router.tls.certresolver': 'letsencrypt' })],
    good: [traefikIngress('shop/site', { 'router.tls.certresolver': 'le' })],
  }),
  wakesOn: { ingress: [/\/router\.tls\.certresolver$/i] },
  *ingress(bound, cluster) {
    const setting = decodeAnnotations(bound.ingress).settings.get('router.tls.certresolver')
    if (!setting?.text) return
    const installations = setupsServing([bound], cluster).map(({ installation }) => installation)
    const options = installations.map(installation => optionsOf(installation).names())
    if (options.includes(undefined)) return
    const known = distinct(mapDefined(options.flat(), name => /^certificatesresolvers\.([^.]+)/.exec(name ?? '')?.[1]))
    if (known.includes(setting.text.toLowerCase())) return
    const owners = listOf(
      mapDefined(installations, installation => installation?.workload.key),
      'or',
      3,
    )
    yield {
      subject: setting.text,
      field: setting.field,
      message: `${setting.name} ${quote(setting.text)} names no certificate resolver of ${owners}, so no certificate is ordered.`,
      fix:
        known.length > 0
          ? `Use ${listOf(known.map(quote), 'or')}.`
          : 'Define it under certificatesResolvers, or remove the annotation.',
      sharedCause: `${owners} ${setting.text}`,
    }
  },
})
