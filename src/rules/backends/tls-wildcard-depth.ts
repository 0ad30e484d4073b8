import { defineRule } from '../../model/rule.js'
import { ingress } from '../../toolkit/examples.js'
import { quote } from '../../util/text.js'
import { uncoveredHosts } from './tls-hosts.js'

const spec = { tls: [{ hosts: ['*.example.com'], secretName: 'wildcard' }] }

export const tlsWildcardDepth = defineRule({
  id: 'tls-wildcard-depth',
  severity: 'warn',
  harms: 'self',
  summary: 'The only tls host for a rule is a wildcard of the wrong depth.',
  why: 'In a certificate, * stands for exactly one label: not for two, and not for none. The Secret is not read, so it may hold more names.',
  source: 'kubernetes/ingress-nginx internal/ingress/controller/certificate.go',
  examples: () => ({
    bad: [ingress('shop/site', { className: 'nginx', host: 'shop.eu.example.com', spec })],
    good: [ingress('shop/site', { className: 'nginx', host: 'shop.example.com', spec })],
  }),
  wakesOn: {
    ingress: [({ ingress }) => ingress.spec.tls.some(({ hosts }) => hosts.some(host => host.startsWith('*')))],
  },
  *ingress({ ingress }) {
    // A Secret that is listed without hosts may hold any name.
    if (ingress.spec.tls.some(({ hosts, secretName }) => secretName && hosts.length === 0)) return
    for (const { host, nearMiss } of uncoveredHosts(ingress)) {
      if (!nearMiss) continue
      yield {
        subject: `${host} ${nearMiss.wildcard}`,
        field: `${nearMiss.entry.field}.hosts`,
        message: `tls host ${quote(nearMiss.wildcard)} does not cover ${quote(host)}: * stands for exactly one label. Clients will likely see a name mismatch.`,
        fix: `Add ${quote(host)} to the tls hosts and to the certificate.`,
      }
    }
  },
})
