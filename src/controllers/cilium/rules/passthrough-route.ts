import { defineRule } from '../../../model/rule.js'
import { quote } from '../../../util/text.js'
import { passesTlsThrough } from '../annotations.js'
import { ciliumIngress, INGESTION } from '../examples.js'
import { isPassable } from '../paths.js'

export const passthroughRoute = defineRule({
  id: 'cilium-passthrough-route',
  severity: 'deny',
  harms: 'self',
  summary: 'An Ingress with tls-passthrough has a rule without a host, a path other than /, or a defaultBackend.',
  why: 'Passthrough routes by the name in the TLS handshake alone, so Cilium skips those parts. It is denied if nothing is left.',
  source: INGESTION,
  examples: () => ({
    bad: [ciliumIngress('shop/site', { 'tls-passthrough': 'true' }, { path: '/api' })],
    good: [ciliumIngress('shop/site', { 'tls-passthrough': 'true' })],
  }),
  wakesOn: { ingress: [/tls-passthrough$/] },
  *ingress({ ingress }) {
    if (!passesTlsThrough(ingress)) return
    const { paths, spec } = ingress
    const skipped = paths
      .filter(path => !isPassable(path))
      .map(({ host, path, field }) => ({
        subject: `${host} ${path}`,
        field,
        part: host ? `the path ${quote(path)}` : 'a rule without a host',
      }))
    if (spec.defaultBackend)
      skipped.push({ subject: 'defaultBackend', field: spec.defaultBackend.field, part: 'the defaultBackend' })
    const isEmpty = !paths.some(isPassable)
    for (const { subject, field, part } of skipped) {
      yield {
        subject,
        field,
        severity: isEmpty ? 'deny' : 'warn',
        message: `With tls-passthrough, Cilium skips ${part}.${isEmpty ? ' This Ingress routes nothing.' : ''}`,
        fix: 'Give each rule a host and the one path "/", or remove tls-passthrough.',
      }
    }
  },
})
